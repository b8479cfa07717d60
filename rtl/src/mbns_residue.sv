`default_nettype none

// (addend + word) mod BASE, for an addend below BASE. Every step is a table of six inputs: one LUT for each bit.
module mbns_residue #(
    parameter integer WORD = 12,
    parameter integer BASE = 3
) (
    input  wire [WORD-1:0] word,
    input  wire [2:0]      addend,
    output wire [2:0]      residue
);
  localparam integer SLICES = WORD / 6;
  localparam [2:0] USED = BASE == 3 ? 3'b011 : 3'b111;

  // Bit `position` of (high·x + low·y) mod BASE, at index 8x + y.
  function automatic [63:0] column(input integer high, input integer low, input integer position);
    integer index;
    for (index = 0; index < 64; index = index + 1)
      column[index] = (((high * (index / 8) + low * (index % 8)) % BASE >> position) & 1) == 1;
  endfunction

  // A binary tree: node n is the sum of nodes 2n and 2n + 1, the leaves are the slices, and node 0 adds the addend.
  for (genvar n = 0; n < 2 * SLICES; n = n + 1) begin : node
    localparam integer LOW = n < SLICES ? 1 : 1 << 6 * (n - SLICES);
    localparam integer HIGH = n < SLICES ? 1 : 8 * LOW;
    wire [5:0] index;
    wire [2:0] value;

    if (n == 0) begin : root
      assign index = {addend & USED, node[1].value};
    end else if (n < SLICES) begin : sum
      assign index = {node[2*n].value, node[2*n+1].value};
    end else begin : leaf
      assign index = word[6*(n-SLICES)+:6];
    end

    for (genvar position = 0; position < 3; position = position + 1) begin : lookup
      localparam [63:0] COLUMN = column(HIGH, LOW, position);
      assign value[position] = COLUMN[index];
    end
  end

  assign residue = node[0].value;
endmodule

`default_nettype wire
