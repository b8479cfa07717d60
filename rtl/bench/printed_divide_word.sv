// A planted fault: mbns_divide_word by Fig. 7 of Chabrier and Tisserand exactly as printed, which is wrong.
module mbns_divide_word #(
    parameter integer WORD = 12,
    parameter integer BASE = 3
) (
    input  wire [WORD-1:0]         word,
    input  wire [$clog2(BASE)-1:0] carry_in,
    output wire [WORD-1:0]         quotient,
    output wire [2:0]              carry_out
);
  localparam integer STEP = ((1 << WORD) - 1) / BASE;
  localparam integer INVERSE = -STEP;

  assign quotient  = (word - WORD'(carry_in)) * WORD'(INVERSE);
  assign carry_out = &quotient ? 3'(BASE - 1) : 3'(quotient / WORD'(STEP));
endmodule
