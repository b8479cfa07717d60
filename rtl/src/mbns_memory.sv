`default_nettype none

// One scalar. Reads take a cycle, so that it maps to LUT RAM and to block RAM alike.
module mbns_memory #(
    parameter integer WORD  = 12,
    parameter integer WORDS = 14
) (
    input  wire                      clk,
    input  wire                      write,
    input  wire  [$clog2(WORDS)-1:0] write_address,
    input  wire  [WORD-1:0]          write_word,
    input  wire  [$clog2(WORDS)-1:0] read_address,
    output logic [WORD-1:0]          read_word
);
  // Nothing uses a word that is read in the cycle it is written, so block RAM needs no bypass.
  (* no_rw_check *) logic [WORD-1:0] words[0:WORDS-1];

  always_ff @(posedge clk) begin
    if (write) words[write_address] <= write_word;
    read_word <= words[read_address];
  end
endmodule

`default_nettype wire
