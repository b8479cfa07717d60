`default_nettype none

// Tests k, k − 1 and k + 1 for the factors 3, 5 and 7 in one pass. 2^12 is 1 modulo each, so the residue of k is
// that of the sum of its words (Pascal's tape).
//
// Words may come with gaps. The results, with bits 0 to 2 for 3, 5 and 7, hold while `done` is high: for the one
// cycle after the last word, in which no word may come.
module mbns_divisibility #(
    parameter integer WORD = 12,
    parameter integer ODD_BASES = 7
) (
    input  wire             clk,
    input  wire             rst,
    input  wire             valid,
    input  wire             last,
    input  wire  [WORD-1:0] word,
    output logic            done,
    output wire  [2:0]      divides,
    output wire  [2:0]      divides_below,
    output wire  [2:0]      divides_above
);
  always_ff @(posedge clk) done <= !rst && valid && last;

  for (genvar i = 0; i < 3; i = i + 1) begin : base
    localparam integer BASE = 2 * i + 3;
    logic [2:0] residue_reg;
    wire  [2:0] residue_next;

    mbns_residue #(.WORD(WORD), .BASE(BASE)) add (.word, .addend(residue_reg), .residue(residue_next));

    always_ff @(posedge clk)
      if (rst || done) residue_reg <= 3'd0;
      else if (valid) residue_reg <= residue_next;

    assign divides[i] = ODD_BASES[i] && residue_reg == 3'd0;
    assign divides_below[i] = ODD_BASES[i] && residue_reg == 3'd1;
    assign divides_above[i] = ODD_BASES[i] && residue_reg == BASE[2:0] - 3'd1;
  end
endmodule

`default_nettype wire
