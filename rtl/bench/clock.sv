// Clocks the bench under Icarus.
module clock #(
    parameter integer BITS = 160,
    parameter integer WORD = 12,
    parameter integer ODD_BASES = 7,
    parameter integer SELECT = 0
);
  logic clk = 1'b0;
  always #1 clk = !clk;
  bench #(.BITS(BITS), .WORD(WORD), .ODD_BASES(ODD_BASES), .SELECT(SELECT)) bench (.clk);
endmodule
