`default_nettype none

// Decides each pass from the facts of the value before it, and issues its curve operations as the pass starts.
module mbns_controller #(
    parameter integer WORD = 12
) (
    input  wire                        clk,
    input  wire                        rst,
    output wire                        loading,
    input  wire                        last_write,
    output wire                        done,
    // The survey of the value just written. k_facts keeps that of k through any trials.
    input  wire                        surveyed,
    input  wire                        below_two,
    input  wire  [mbns_pkg::FACTS-1:0] new_facts,
    output logic [mbns_pkg::FACTS-1:0] k_facts,
    // The selection. `facts` is k_facts, except for a trial that reads a candidate.
    output wire                        ask,
    output wire                        can_take,
    input  wire                        answer,
    input  wire                        minus,
    input  wire                        trial,
    input  wire  [mbns_pkg::FACTS-1:0] facts,
    // The pass. Its settings hold from the cycle after `start`.
    output wire                        start,
    output logic                       pass_trial,
    output logic [1:0]                 pass_base,
    output logic [$clog2(WORD+1)-1:0]  pass_shift,
    output logic                       pass_increment,
    output wire                        op_valid,
    input  wire                        op_ready,
    output wire  [2:0]                 op
);
  localparam integer COUNT = $clog2(WORD + 1);
  localparam [1:0] LOAD = 2'd0, PASS = 2'd1, DECIDE = 2'd2, DRAIN = 2'd3;

  logic [1:0] state_reg;
  logic ended_reg;  // k is 0 or 1, and of those only 1 is irreducible.

  wire irreducible = facts[mbns_pkg::IRREDUCIBLE];
  wire [1:0] base = facts[mbns_pkg::BASE+:2];
  wire deciding = state_reg == DECIDE;
  wire issue = deciding && !op_valid && (!ask || answer);
  wire increment = irreducible && minus && !ended_reg;

  // The factors of 2 in k, k − 1 or k + 1. There are several if bit 1 goes on with the zeros, or with the carry.
  wire [COUNT-1:0] shift = COUNT'(facts[mbns_pkg::BIT1] == increment ? facts[mbns_pkg::RUN+:5] : 5'd1);
  wire [COUNT-1:0] count = ended_reg ? '0 : base == 2'd0 ? shift : COUNT'(1);

  assign loading = state_reg == LOAD;
  assign done = state_reg == DRAIN && !op_valid;
  assign ask = deciding && !ended_reg && k_facts[mbns_pkg::IRREDUCIBLE];
  assign can_take = ask && !op_valid;
  assign start = issue && !ended_reg || trial;

  mbns_issue #(.WORD(WORD)) operations (
      .clk, .rst, .load(issue), .digit(irreducible), .minus(increment), .base, .count,
      .op_valid, .op_ready, .op
  );

  always_ff @(posedge clk) begin
    if (rst || done) state_reg <= LOAD;
    else if (start || last_write) state_reg <= PASS;
    else if (surveyed) state_reg <= DECIDE;
    else if (issue) state_reg <= DRAIN;

    if (rst) pass_trial <= 1'b0;
    else if (start) pass_trial <= trial;

    if (start) begin
      pass_base <= base;
      pass_shift <= shift;
      pass_increment <= increment;
    end

    if (surveyed && !pass_trial) begin
      k_facts   <= new_facts;
      ended_reg <= below_two;
    end
  end
endmodule

`default_nettype wire
