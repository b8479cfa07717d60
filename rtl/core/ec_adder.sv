`default_nettype none

// Every operation on elements but the product, in three stages: a ± b; that ± the modulus; and the choice between
// the two. A product enters as an addition, in a cycle that the microcode leaves free, and so is reduced.
module ec_adder (
    input  wire                      clk,
    input  wire                      rst,
    input  wire                      valid,
    input  wire  [4:0]               op,
    input  wire                      modulo_order,
    input  wire  [7:0]               destination,
    input  wire  [ec_pkg::BITS-1:0]  a,
    input  wire  [ec_pkg::BITS-1:0]  b,
    // OP_LOAD writes one of these to the word of its destination that has this index. Each is otherwise zero.
    input  wire  [4:0]               index,
    input  wire  [31:0]              word,
    input  wire  [31:0]              entropy,
    input  wire                      has_key,
    input  wire                      product_valid,
    input  wire                      product_modulo_order,
    input  wire  [7:0]               product_destination,
    input  wire  [ec_pkg::BITS:0]    product,  // A cycle after product_valid, and otherwise zero.
    output logic [ec_pkg::WORDS-1:0] write,
    output logic [7:0]               write_address,
    output wire  [ec_pkg::BITS-1:0]  write_data,
    output logic                     flag,
    output logic [ec_pkg::WINDOW-1:0] shifted_left,   // The last bits that left an element at its top,
    output logic [11:0]              shifted_right    // and at its bottom.
);
  localparam integer BITS = ec_pkg::BITS, WORDS = ec_pkg::WORDS;

  // The operands that are not in use are zero, so that choosing among them fits the LUTs of the addition.
  logic valid_1, order_1, subtract_1;
  logic [4:0] op_1, index_1;
  logic [7:0] destination_1;
  logic [31:0] word_1, entropy_1;
  logic [BITS-1:0] a_1, b_1;

  wire compares = op == ec_pkg::OP_BELOW || op == ec_pkg::OP_OR_BELOW;

  always_ff @(posedge clk) begin
    valid_1 <= !rst && (valid || product_valid);
    if (product_valid) {op_1, order_1, destination_1} <= {ec_pkg::OP_ADD, product_modulo_order, product_destination};
    else {op_1, order_1, destination_1} <= {op, modulo_order, destination};
    index_1 <= index;
    subtract_1 <= valid && (op == ec_pkg::OP_SUB || compares);
    {a_1, b_1} <= valid && op != ec_pkg::OP_LOAD ? {a, b} : '0;
    {word_1, entropy_1} <= {word, entropy};
  end

  wire [32*WORDS-1:0] words = {WORDS{word_1 | entropy_1}};
  wire [BITS:0] operand = {1'b0, b_1 | words[BITS-1:0]} | product;
  wire [BITS:0] sum_1;  // The top bit is the carry of a sum, and the borrow of a difference.

  ec_sum #(.WIDTH(BITS + 1)) first (
      .plain({1'b0, a_1}), .chosen(subtract_1 ? ~operand : operand), .carry(subtract_1), .sum(sum_1)
  );

  logic valid_2, order_2, raise_2;
  logic [4:0] op_2, index_2;
  logic [7:0] destination_2;
  logic [BITS:0] sum_2;

  always_ff @(posedge clk) begin
    valid_2 <= !rst && valid_1;
    raise_2 <= op_1 != ec_pkg::OP_ADD;
    {op_2, order_2, destination_2, index_2, sum_2} <= {op_1, order_1, destination_1, index_1, sum_1};
  end

  localparam [BITS+1:0] PRIME = {2'b00, ec_pkg::PRIME}, ORDER = {2'b00, ec_pkg::ORDER};
  wire [BITS+1:0] correction = raise_2 ? (order_2 ? ORDER : PRIME) : (order_2 ? -ORDER : -PRIME);
  wire [BITS+1:0] corrected_2;

  ec_sum #(.WIDTH(BITS + 2)) second (.plain({1'b0, sum_2}), .chosen(correction), .carry(1'b0), .sum(corrected_2));

  wire is_test = op_2 == ec_pkg::OP_BELOW || op_2 == ec_pkg::OP_OR_BELOW || op_2 == ec_pkg::OP_HAS_KEY;

  logic correct_3, halve_3;
  logic [BITS:0] sum_3, corrected_3;

  always_ff @(posedge clk) begin
    write <= rst || !valid_2 || is_test ? '0 : op_2 == ec_pkg::OP_LOAD ? WORDS'(1) << index_2 : '1;
    write_address <= destination_2;
    {sum_3, corrected_3} <= {sum_2, corrected_2[BITS:0]};
    halve_3 <= op_2 == ec_pkg::OP_HALF || op_2 == ec_pkg::OP_SHIFT_RIGHT;
    correct_3 <= !raise_2 ? !corrected_2[BITS+1]
               : op_2 == ec_pkg::OP_SUB ? sum_2[BITS] : op_2 == ec_pkg::OP_HALF && sum_2[0];

    if (valid_2)
      case (op_2)
        ec_pkg::OP_BELOW: flag <= sum_2[BITS];
        ec_pkg::OP_OR_BELOW: flag <= flag || sum_2[BITS];
        ec_pkg::OP_HAS_KEY: flag <= has_key;
        ec_pkg::OP_SHIFT_LEFT: shifted_left <= {shifted_left[ec_pkg::WINDOW-2:0], sum_2[BITS]};
        ec_pkg::OP_SHIFT_RIGHT: shifted_right <= {sum_2[0], shifted_right[11:1]};
        default: ;
      endcase
  end

  wire [BITS:0] chosen = correct_3 ? corrected_3 : sum_3;
  assign write_data = halve_3 ? chosen[BITS:1] : chosen[BITS-1:0];

  wire unused = &words;
endmodule

`default_nettype wire
