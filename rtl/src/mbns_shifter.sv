`default_nettype none

// The power-of-two unit: ⌊k/2^shift⌋ + increment, for a shift from 1 to WORD, with the timing of mbns_divider.
//
// That also takes the digit off an odd k, and never overflows: (k − 1)/2^s is ⌊k/2^s⌋, and (k + 1)/2^s is one more.
module mbns_shifter #(
    parameter integer WORD = 12
) (
    input  wire                       clk,
    input  wire  [$clog2(WORD+1)-1:0] shift,
    input  wire                       increment,
    input  wire                       valid,
    input  wire  [WORD-1:0]           word,
    output logic [WORD-1:0]           shifted
);
  logic valid_reg, carry_reg;
  logic [WORD-1:0] word_reg;

  wire [WORD-1:0] above = valid ? word : '0;
  wire [WORD-1:0] window = WORD'({above, word_reg} >> shift);
  wire [WORD:0] sum = {1'b0, window} + {{WORD{1'b0}}, carry_reg};

  always_ff @(posedge clk) begin
    valid_reg <= valid;
    word_reg  <= word;
    carry_reg <= valid_reg ? sum[WORD] : increment;
    shifted   <= sum[WORD-1:0];
  end
endmodule

`default_nettype wire
