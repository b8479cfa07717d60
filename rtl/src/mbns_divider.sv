`default_nettype none

// Divides by an odd base that divides the value. Words come without a gap, least significant first, and each word
// of the quotient follows two cycles later.
module mbns_divider #(
    parameter integer WORD = 12,
    parameter integer ODD_BASES = 7
) (
    input  wire             clk,
    input  wire  [1:0]      base,  // 1 to 3 for 3, 5 and 7.
    input  wire             valid,
    input  wire  [WORD-1:0] word,
    output logic [WORD-1:0] quotient
);
  logic valid_reg;
  logic [WORD-1:0] word_reg;
  logic [2:0] carry_reg;

  for (genvar i = 0; i < 3; i = i + 1) begin : by
    localparam integer BASE = 2 * i + 3;
    wire [WORD+2:0] result;

    mbns_divide_word #(.WORD(WORD), .BASE(BASE)) divide (
        .word(word_reg), .carry_in(carry_reg[$clog2(BASE)-1:0]),
        .quotient(result[WORD-1:0]), .carry_out(result[WORD+:3])
    );
  end

  // A base that is left out is never asked for, and its tables drop out of the circuit.
  wire by_7 = ODD_BASES[2] && (base == 2'd3 || ODD_BASES[1:0] == 2'b00);
  wire by_5 = ODD_BASES[1] && (base[1] || !ODD_BASES[0]);
  wire [WORD+2:0] result = by_7 ? by[2].result : by_5 ? by[1].result : by[0].result;

  always_ff @(posedge clk) begin
    valid_reg <= valid;
    word_reg  <= word;
    carry_reg <= valid_reg ? result[WORD+:3] : 3'd0;
    quotient  <= result[WORD-1:0];
  end
endmodule

`default_nettype wire
