`default_nettype none

// Hands the curve unit the operations of one pass: an optional addition, then `count` multiplications by one base.
module mbns_issue #(
    parameter integer WORD = 12
) (
    input  wire                      clk,
    input  wire                      rst,
    input  wire                      load,  // Only while op_valid is low.
    input  wire                      digit,
    input  wire                      minus,
    input  wire [1:0]                base,
    input  wire [$clog2(WORD+1)-1:0] count,
    output wire                      op_valid,
    input  wire                      op_ready,
    output wire [2:0]                op
);
  logic digit_reg, minus_reg;
  logic [1:0] base_reg;
  logic [$clog2(WORD+1)-1:0] count_reg;

  wire [2:0] addition = minus_reg ? mbns_pkg::OP_SUB : mbns_pkg::OP_ADD;
  wire [2:0] multiplication = base_reg == 2'd0 ? mbns_pkg::OP_DBL
                            : base_reg == 2'd1 ? mbns_pkg::OP_TPL
                            : base_reg == 2'd2 ? mbns_pkg::OP_QPL : mbns_pkg::OP_SPL;

  assign op_valid = digit_reg || count_reg != '0;
  assign op = digit_reg ? addition : multiplication;

  always_ff @(posedge clk)
    if (rst) begin
      digit_reg <= 1'b0;
      count_reg <= '0;
    end else if (load) begin
      digit_reg <= digit;
      minus_reg <= minus;
      base_reg  <= base;
      count_reg <= count;
    end else if (op_valid && op_ready) begin
      digit_reg <= 1'b0;
      if (!digit_reg) count_reg <= count_reg - 1'b1;
    end
endmodule

`default_nettype wire
