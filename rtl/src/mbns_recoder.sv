`default_nettype none

// On-the-fly multi-base recoding, after Chabrier and Tisserand: takes a scalar k in words, and gives the curve
// operations that compute k·P, least significant term first. docs/hardware.md is the manual.
//
// Its operations, timing and power all reveal k.
//
// Each pass takes t + 4 cycles for t words. Word i is read in cycle i, shifted or divided in cycles i + 1 and i + 2,
// and written back and surveyed in cycle i + 3. Cycle t + 3 stores the facts that decide the next pass.
module mbns_recoder #(
    parameter integer BITS = 160,
    parameter integer WORD = 12,
    parameter integer ODD_BASES = mbns_pkg::BASE_3 | mbns_pkg::BASE_5 | mbns_pkg::BASE_7,
    parameter integer SELECT = mbns_pkg::SELECT_APPROX
) (
    input  wire            clk,
    input  wire            rst,
    input  wire            word_valid,
    output wire            word_ready,
    input  wire [WORD-1:0] word,
    input  wire            entropy_valid,
    output wire            entropy_ready,
    input  wire            entropy,
    output wire            op_valid,
    input  wire            op_ready,
    output wire [2:0]      op,
    output wire            done
);
  localparam integer WORDS = (BITS + WORD - 1) / WORD;

  // Not every tool has $error at elaboration, but each stops at a module that does not exist, and prints its name.
  if (WORD != 12 && WORD != 24) begin : bad_word
    mbns_error_WORD_must_be_12_or_24 error ();
  end
  if (BITS <= WORD) begin : bad_bits
    mbns_error_BITS_must_exceed_WORD error ();
  end
  if ((ODD_BASES & ~(mbns_pkg::BASE_3 | mbns_pkg::BASE_5 | mbns_pkg::BASE_7)) != 0) begin : bad_bases
    mbns_error_ODD_BASES_must_be_0_to_7 error ();
  end

  wire [$clog2(WORDS)-1:0] read_address, write_address, write_address_next, unused_read_next;
  wire [WORD-1:0] k_word, read_word, quotient, shifted;
  wire start, read_first, write_first, write_last, unused_read_last;
  wire pass_trial, pass_increment;
  wire [1:0] pass_base;
  wire [$clog2(WORD+1)-1:0] pass_shift;
  wire surveyed, below_two, all_ones;
  wire [2:0] divides_below, divides_above;
  wire ask, can_take, answer, minus, trial;
  wire [mbns_pkg::FACTS-1:0] new_facts, k_facts, facts;

  logic [3:1] stage_reg;  // Bit n: a word was read n cycles ago.
  wire read = start || !read_first;
  wire write = word_valid && word_ready || stage_reg[3];
  wire [WORD-1:0] write_word = word_ready ? word : ODD_BASES != 0 && pass_base != 2'd0 ? quotient : shifted;

  always_ff @(posedge clk) stage_reg <= rst ? 3'b000 : {stage_reg[2:1], read};

  mbns_counter #(.WORDS(WORDS)) reader (
      .clk, .rst, .step(read), .address(read_address), .address_next(unused_read_next),
      .first(read_first), .last(unused_read_last)
  );
  mbns_counter #(.WORDS(WORDS)) writer (
      .clk, .rst, .step(write), .address(write_address), .address_next(write_address_next),
      .first(write_first), .last(write_last)
  );
  mbns_memory #(.WORD(WORD), .WORDS(WORDS)) memory (
      .clk, .write(write && !pass_trial), .write_address, .write_word, .read_address, .read_word(k_word)
  );
  mbns_divider #(.WORD(WORD), .ODD_BASES(ODD_BASES)) divider (
      .clk, .base(pass_base), .valid(stage_reg[1]), .word(read_word), .quotient
  );
  mbns_shifter #(.WORD(WORD)) shifter (
      .clk, .shift(pass_shift), .increment(pass_increment), .valid(stage_reg[1]), .word(read_word), .shifted
  );
  mbns_survey #(.WORD(WORD), .ODD_BASES(ODD_BASES)) survey (
      .clk, .rst, .valid(write), .first(write_first), .last(write_last), .word(write_word),
      .done(surveyed), .facts(new_facts), .below_two, .all_ones, .divides_below, .divides_above
  );
  mbns_controller #(.WORD(WORD)) controller (
      .clk, .rst, .loading(word_ready), .last_write(write && write_last), .done,
      .surveyed, .below_two, .new_facts, .k_facts,
      .ask, .can_take, .answer, .minus, .trial, .facts,
      .start, .pass_trial, .pass_base, .pass_shift, .pass_increment,
      .op_valid, .op_ready, .op
  );

  assign entropy_ready = SELECT == mbns_pkg::SELECT_RANDOM && can_take;

  if (SELECT == mbns_pkg::SELECT_MIN) begin : with_trials
    mbns_select_min #(.WORD(WORD), .WORDS(WORDS)) selection (
        .clk, .rst, .ask, .take(can_take && answer), .answer, .minus, .trial,
        .k_facts, .k_word, .facts, .read_word, .read_address,
        .write(write && pass_trial), .write_address, .write_address_next, .write_word,
        .surveyed(surveyed && pass_trial), .new_facts
    );
  end else begin : without_trials
    assign trial = 1'b0;
    assign facts = k_facts;
    assign read_word = k_word;
    assign answer = SELECT != mbns_pkg::SELECT_RANDOM || entropy_valid;
  end

  if (SELECT == mbns_pkg::SELECT_APPROX) begin : approx
    logic minus_reg;
    wire  minus_next;
    mbns_select_approx selection (
        .bit1(new_facts[mbns_pkg::BIT1]), .run(new_facts[mbns_pkg::RUN+:5]),
        .all_ones, .divides_below, .divides_above, .minus(minus_next)
    );
    always_ff @(posedge clk) if (surveyed) minus_reg <= minus_next;
    assign minus = minus_reg;
  end else if (SELECT == mbns_pkg::SELECT_RANDOM) begin : random
    assign minus = entropy;
  end else if (SELECT == mbns_pkg::SELECT_UNSIGNED) begin : plus
    assign minus = 1'b0;
  end else if (SELECT != mbns_pkg::SELECT_MIN) begin : bad_select
    mbns_error_SELECT_must_be_0_to_3 error ();
  end

  // Each of these serves one selection only.
  wire unused = &{entropy, entropy_valid, all_ones, divides_below, divides_above, ask, write_address_next};
endmodule

`default_nettype wire
