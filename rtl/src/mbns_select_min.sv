`default_nettype none

// The `min` selection: the digit that leaves less once every base is divided out. A tie goes to −1.
//
// Trial passes copy k − 1 and k + 1 to two memories, and then always divide the larger. When no base divides the
// larger, the other has won whatever factors it still has. So the trials are as long as the loser's factors, where
// Chabrier and Tisserand reduce both in full; and as the winner is divided again from k, no exponent is stored.
module mbns_select_min #(
    parameter integer WORD  = 12,
    parameter integer WORDS = 14
) (
    input  wire                       clk,
    input  wire                       rst,
    // The controller asks until it takes the answer, and starts a pass in each cycle that `trial` is high.
    input  wire                       ask,
    input  wire                       take,
    output wire                       answer,
    output wire                       minus,
    output wire                       trial,
    // The value that a pass reads: k, or in its place a candidate.
    input  wire [mbns_pkg::FACTS-1:0] k_facts,
    input  wire [WORD-1:0]            k_word,
    output wire [mbns_pkg::FACTS-1:0] facts,
    output wire [WORD-1:0]            read_word,
    input  wire [$clog2(WORDS)-1:0]   read_address,
    // The value that a trial writes.
    input  wire                       write,
    input  wire [$clog2(WORDS)-1:0]   write_address,
    input  wire [$clog2(WORDS)-1:0]   write_address_next,
    input  wire [WORD-1:0]            write_word,
    input  wire                       surveyed,
    input  wire [mbns_pkg::FACTS-1:0] new_facts
);
  localparam [1:0] COPY_BELOW = 2'd0, COPY_ABOVE = 2'd1, RACE = 2'd2, CHOSEN = 2'd3;

  logic [1:0] state_reg;
  logic side_reg;  // The candidate that the trial writes: 0 from k − 1, 1 from k + 1.
  logic in_place_reg;  // It also reads that candidate.
  logic below_loses_reg;  // Candidate 0 is no less than candidate 1, in the words written so far.

  for (genvar i = 0; i < 2; i = i + 1) begin : candidate
    wire written = side_reg == i[0];
    wire [WORD-1:0] word;
    logic [mbns_pkg::FACTS-1:0] facts_reg;

    // The candidate at rest is read in step with the writes to the other, for the comparison.
    mbns_memory #(.WORD(WORD), .WORDS(WORDS)) memory (
        .clk, .write(write && written), .write_address, .write_word,
        .read_address(written ? read_address : write_address_next), .read_word(word)
    );

    always_ff @(posedge clk) if (surveyed && written) facts_reg <= new_facts;
  end

  wire racing = state_reg == RACE;
  wire [WORD-1:0] below = side_reg ? candidate[0].word : write_word;
  wire [WORD-1:0] above = side_reg ? write_word : candidate[1].word;

  assign facts = !racing ? k_facts : below_loses_reg ? candidate[0].facts_reg : candidate[1].facts_reg;
  assign read_word = !in_place_reg ? k_word : side_reg ? candidate[1].word : candidate[0].word;
  assign answer = state_reg == CHOSEN;
  assign minus = answer ? below_loses_reg : state_reg == COPY_ABOVE;
  assign trial = ask && !answer && !(racing && facts[mbns_pkg::IRREDUCIBLE]);

  always_ff @(posedge clk) begin
    if (rst || take) state_reg <= COPY_BELOW;
    else if (ask && !answer && !(racing && trial)) state_reg <= state_reg + 2'd1;

    if (rst || take) in_place_reg <= 1'b0;
    else if (trial) in_place_reg <= racing;

    if (trial) begin
      side_reg <= racing ? !below_loses_reg : minus;
      below_loses_reg <= 1'b1;
    end else if (write) begin
      below_loses_reg <= {below, below_loses_reg} >= {above, 1'b1};
    end
  end
endmodule

`default_nettype wire
