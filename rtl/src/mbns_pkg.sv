// Constants and types of the on-the-fly multi-base recoder. Compile this file first.
package mbns_pkg;
  // The parameter SELECT: how the digit is chosen when no base divides k.
  localparam integer SELECT_UNSIGNED = 0;
  localparam integer SELECT_APPROX = 1;
  localparam integer SELECT_MIN = 2;
  localparam integer SELECT_RANDOM = 3;

  // The parameter ODD_BASES is any union of these. 2 is always a base.
  localparam integer BASE_3 = 1;
  localparam integer BASE_5 = 2;
  localparam integer BASE_7 = 4;

  // The port `op`. Q starts at infinity and ends as k·P.
  localparam [2:0] OP_DBL = 3'd0;  // P ← 2P
  localparam [2:0] OP_TPL = 3'd1;  // P ← 3P
  localparam [2:0] OP_QPL = 3'd2;  // P ← 5P
  localparam [2:0] OP_SPL = 3'd3;  // P ← 7P
  localparam [2:0] OP_ADD = 3'd4;  // Q ← Q + P
  localparam [2:0] OP_SUB = 3'd5;  // Q ← Q − P

  // The facts of a value, which decide the next pass over it: the width, and where each field starts. They are a
  // vector because Icarus 11 cannot take a struct from a package.
  localparam integer FACTS = 9;
  localparam integer IRREDUCIBLE = 8;  // No base divides the value.
  localparam integer BASE = 6;  // Two bits: the least base that does, or else 2. 0 to 3 stand for 2, 3, 5 and 7.
  localparam integer BIT1 = 5;  // Its bit 1.
  localparam integer RUN = 0;  // Five bits: the first higher bit that differs from bit 1, or at most the word width.
endpackage
