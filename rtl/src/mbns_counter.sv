`default_nettype none

// The address of a pass: counts from 0 to WORDS − 1, and rests at 0.
module mbns_counter #(
    parameter integer WORDS = 14
) (
    input  wire                      clk,
    input  wire                      rst,
    input  wire                      step,
    output logic [$clog2(WORDS)-1:0] address,
    output wire  [$clog2(WORDS)-1:0] address_next,
    output wire                      first,
    output wire                      last
);
  localparam integer LAST = WORDS - 1;

  assign first = address == '0;
  assign last = address == LAST[$clog2(WORDS)-1:0];
  assign address_next = !step ? address : last ? '0 : address + 1'b1;

  always_ff @(posedge clk) address <= rst ? '0 : address_next;
endmodule

`default_nettype wire
