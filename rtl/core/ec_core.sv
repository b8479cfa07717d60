`default_nettype none

// An elliptic-curve processor for the curve of ec_pkg: k·P, the check of a point, and ECDSA. docs/hardware.md is the
// manual. A public scalar goes through the recoder, and leaks; the key takes the same cycles whatever it is.
//
// An instruction that issues in cycle 0 has its operands in cycle 1. The adder writes its result in cycle 4.
module ec_core #(
    parameter integer ODD_BASES = mbns_pkg::BASE_3 | mbns_pkg::BASE_5 | mbns_pkg::BASE_7,
    parameter integer SELECT = mbns_pkg::SELECT_APPROX
) (
    input  wire        clk,
    input  wire        rst,
    input  wire        request_valid,
    output wire        request_ready,
    input  wire [1:0]  request_kind,
    input  wire [2:0]  request_operand,  // Or the command.
    input  wire [4:0]  request_index,
    input  wire [31:0] request_data,
    output wire        response_valid,
    input  wire        response_ready,
    output wire [31:0] response_data,
    input  wire        entropy_valid,
    output wire        entropy_ready,
    input  wire [31:0] entropy
);
  localparam integer BITS = ec_pkg::BITS;

  wire start, running, finish, wiping, has_key, load, issue, modulo_order, flag;
  wire [2:0] status, step;
  wire [4:0] op;
  wire [7:0] destination, address_a, address_b, write_address, product_destination;
  wire [31:0] load_word;
  wire [BITS-1:0] a, b, write_data;
  wire [BITS:0] product;
  wire [ec_pkg::WORDS-1:0] write;
  wire [ec_pkg::WINDOW-1:0] window;
  wire [11:0] word;
  wire product_valid, product_modulo_order;
  wire word_valid, word_ready, step_valid, step_ready, recoded, wants_word, wants_bit;

  ec_port port (
      .clk, .rst, .request_valid, .request_ready, .request_kind, .request_operand, .request_index, .request_data,
      .response_valid, .response_ready, .response_data,
      .start, .running, .finish, .status, .wiping, .has_key, .load, .load_word, .element(a)
  );
  ec_sequencer sequencer (
      .clk, .rst, .start, .command(request_operand), .running, .finish, .status,
      .issue, .op, .modulo_order, .destination, .address_a, .address_b, .flag, .window,
      .entropy_valid, .entropy_ready(wants_word), .word_valid, .word_ready, .step_valid, .step_ready, .step, .recoded
  );

  // A wipe runs the recoder too, and must not wait for entropy.
  mbns_recoder #(.BITS(BITS), .WORD(12), .ODD_BASES(ODD_BASES), .SELECT(SELECT)) recoder (
      .clk, .rst, .word_valid, .word_ready, .word,
      .entropy_valid(entropy_valid || wiping), .entropy_ready(wants_bit), .entropy(entropy[0] && !wiping),
      .op_valid(step_valid), .op_ready(step_ready), .op(step), .done(recoded)
  );
  assign entropy_ready = wants_word || wants_bit && !wiping;

  // The operands of the port are the first registers.
  wire [7:0] operand = {5'd0, request_operand};

  ec_registers registers (
      .clk, .address_a(running ? address_a : operand), .address_b, .a, .b, .write, .write_address, .write_data
  );

  logic multiply_reg, add_reg, order_reg;
  logic [4:0] op_reg, index_reg;
  logic [7:0] destination_reg;
  logic [31:0] word_reg, entropy_reg;

  always_ff @(posedge clk) begin
    multiply_reg <= !rst && issue && op == ec_pkg::OP_MUL;
    add_reg <= !rst && (load || issue && op < ec_pkg::OP_MUL);
    order_reg <= modulo_order;
    if (running) {op_reg, destination_reg, index_reg} <= {op, destination, address_b[4:0]};
    else {op_reg, destination_reg, index_reg} <= {ec_pkg::OP_LOAD, operand, request_index};
    word_reg <= load ? load_word : '0;
    entropy_reg <= !issue || op != ec_pkg::OP_LOAD ? '0 : entropy;
  end

  ec_multiplier multiplier (
      .clk, .rst, .start(multiply_reg), .modulo_order(order_reg), .destination(destination_reg), .a, .b,
      .done(product_valid), .done_modulo_order(product_modulo_order), .done_destination(product_destination),
      .result(product)
  );
  ec_adder adder (
      .clk, .rst, .valid(add_reg), .op(op_reg), .modulo_order(order_reg), .destination(destination_reg), .a, .b,
      .index(index_reg), .word(word_reg), .entropy(entropy_reg), .has_key,
      .product_valid, .product_modulo_order, .product_destination, .product,
      .write, .write_address, .write_data, .flag, .shifted_left(window), .shifted_right(word)
  );
endmodule

`default_nettype wire
