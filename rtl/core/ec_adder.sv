`default_nettype none

// Every operation on elements but the product, in three stages: a ± b; that ± the modulus; and the choice between
// the two. A product or a word from outside joins after the first stage, in a cycle that the microcode leaves free.
module ec_adder (
    input  wire                      clk,
    input  wire                      rst,
    input  wire                      valid,
    input  wire  [4:0]               op,
    input  wire                      modulo_order,
    input  wire  [7:0]               destination,
    input  wire  [ec_pkg::BITS-1:0]  a,
    input  wire  [ec_pkg::BITS-1:0]  b,
    // OP_LOAD writes this word, a cycle later, to the word of its destination that has this index.
    input  wire  [4:0]               index,
    input  wire  [31:0]              word,
    input  wire                      has_key,
    input  wire                      product_valid,
    input  wire                      product_modulo_order,
    input  wire  [7:0]               product_destination,
    input  wire  [ec_pkg::BITS:0]    product,
    output logic [ec_pkg::WORDS-1:0] write,
    output logic [7:0]               write_address,
    output wire  [ec_pkg::BITS-1:0]  write_data,
    output logic                     flag,
    output logic [ec_pkg::WINDOW-1:0] shifted_left,   // The last bits that left an element at its top,
    output logic [11:0]              shifted_right    // and at its bottom.
);
  localparam integer BITS = ec_pkg::BITS, WORDS = ec_pkg::WORDS;

  logic valid_1, order_1, subtract_1;
  logic [4:0] op_1, index_1;
  logic [7:0] destination_1;
  logic [BITS-1:0] a_1, b_1;

  always_ff @(posedge clk) begin
    valid_1 <= !rst && valid;
    {op_1, order_1, destination_1, index_1} <= {op, modulo_order, destination, index};
    subtract_1 <= op == ec_pkg::OP_SUB || op == ec_pkg::OP_EQUAL || op == ec_pkg::OP_AND_EQUAL || op == ec_pkg::OP_BELOW;
    if (valid) {a_1, b_1} <= {a, b};
  end

  // The top bit is the carry of a sum, and the borrow of a difference.
  wire [BITS+1:0] sum_1 = {1'b0, a_1, 1'b1} + {{1'b0, b_1} ^ {(BITS + 1) {subtract_1}}, subtract_1};
  wire [32*WORDS-1:0] words = {WORDS{word}};

  logic valid_2, order_2, raise_2;
  logic [4:0] op_2, index_2;
  logic [7:0] destination_2;
  logic [BITS:0] sum_2;

  always_ff @(posedge clk) begin
    valid_2 <= !rst && (valid_1 || product_valid);
    index_2 <= index_1;
    raise_2 <= !product_valid && op_1 != ec_pkg::OP_ADD;
    if (product_valid) {op_2, order_2, destination_2} <= {ec_pkg::OP_ADD, product_modulo_order, product_destination};
    else {op_2, order_2, destination_2} <= {op_1, order_1, destination_1};
    sum_2 <= product_valid ? product : op_1 == ec_pkg::OP_LOAD ? {1'b0, words[BITS-1:0]} : sum_1[BITS+1:1];
  end

  localparam [BITS+1:0] PRIME = {2'b00, ec_pkg::PRIME}, ORDER = {2'b00, ec_pkg::ORDER};
  wire [BITS+1:0] correction = raise_2 ? (order_2 ? ORDER : PRIME) : (order_2 ? -ORDER : -PRIME);
  wire [BITS+1:0] corrected_2 = {1'b0, sum_2} + correction;
  wire is_zero = sum_2[BITS-1:0] == '0;
  wire is_test = op_2 == ec_pkg::OP_EQUAL || op_2 == ec_pkg::OP_AND_EQUAL || op_2 == ec_pkg::OP_BELOW
              || op_2 == ec_pkg::OP_HAS_KEY;

  logic correct_3, halve_3;
  logic [BITS:0] sum_3, corrected_3;

  always_ff @(posedge clk) begin
    write <= rst || !valid_2 || is_test ? '0 : op_2 == ec_pkg::OP_LOAD ? WORDS'(1) << index_2 : '1;
    write_address <= destination_2;
    {sum_3, corrected_3} <= {sum_2, corrected_2[BITS:0]};
    halve_3 <= op_2 == ec_pkg::OP_HALF || op_2 == ec_pkg::OP_SHIFT_RIGHT;
    correct_3 <= !raise_2 ? !corrected_2[BITS+1] : op_2 == ec_pkg::OP_SUB ? sum_2[BITS] : op_2 == ec_pkg::OP_HALF && sum_2[0];

    if (valid_2)
      case (op_2)
        ec_pkg::OP_EQUAL: flag <= is_zero;
        ec_pkg::OP_AND_EQUAL: flag <= flag && is_zero;
        ec_pkg::OP_BELOW: flag <= sum_2[BITS];
        ec_pkg::OP_HAS_KEY: flag <= has_key;
        ec_pkg::OP_SHIFT_LEFT: shifted_left <= {shifted_left[ec_pkg::WINDOW-2:0], sum_2[BITS]};
        ec_pkg::OP_SHIFT_RIGHT: shifted_right <= {sum_2[0], shifted_right[11:1]};
        default: ;
      endcase
  end

  wire [BITS:0] chosen = correct_3 ? corrected_3 : sum_3;
  assign write_data = halve_3 ? chosen[BITS:1] : chosen[BITS-1:0];

  wire unused = &{sum_1[0], words};
endmodule

`default_nettype wire
