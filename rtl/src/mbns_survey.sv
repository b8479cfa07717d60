`default_nettype none

// Watches a value go into memory, so that no test needs a pass of its own. The results hold while `done` is high.
module mbns_survey #(
    parameter integer WORD = 12,
    parameter integer ODD_BASES = 7
) (
    input  wire                        clk,
    input  wire                        rst,
    input  wire                        valid,
    input  wire                        first,
    input  wire                        last,
    input  wire  [WORD-1:0]            word,
    output wire                        done,
    output wire  [mbns_pkg::FACTS-1:0] facts,
    output logic                       below_two,
    output logic                       all_ones,  // The value is 2^n − 1 and fits one word.
    output wire  [2:0]                 divides_below,
    output wire  [2:0]                 divides_above
);
  wire [2:0] divides;
  logic [1:0] low_reg;
  logic [4:0] run_reg;

  mbns_divisibility #(.WORD(WORD), .ODD_BASES(ODD_BASES)) divisibility (
      .clk, .rst, .valid, .last, .word, .done, .divides, .divides_below, .divides_above
  );

  function automatic [4:0] run(input [WORD-1:0] low);
    integer i;
    run = WORD[4:0];
    for (i = WORD - 1; i > 1; i = i - 1) if (low[i] != low[1]) run = i[4:0];
  endfunction

  always_ff @(posedge clk)
    if (valid && first) begin
      low_reg   <= word[1:0];
      run_reg   <= run(word);
      below_two <= word[WORD-1:1] == '0;
      all_ones  <= (word[WORD-1:1] & ~word[WORD-2:0]) == '0;
    end else if (valid && word != '0) begin
      below_two <= 1'b0;
      all_ones  <= 1'b0;
    end

  wire odd = low_reg[0];
  wire [1:0] base = !odd ? 2'd0 : divides[0] ? 2'd1 : divides[1] ? 2'd2 : divides[2] ? 2'd3 : 2'd0;
  assign facts = {odd && divides == 3'b000, base, low_reg[1], run_reg};
endmodule

`default_nettype wire
