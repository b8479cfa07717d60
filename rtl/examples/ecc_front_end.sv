`default_nettype none

// Recodes 256-bit scalars for a curve unit that has tripling and quintupling.
module ecc_front_end (
    input  wire        clk,
    input  wire        rst,
    input  wire        key_valid,
    output wire        key_ready,
    input  wire [23:0] key_word,  // 11 words, least significant first.
    output wire        curve_start,
    output wire [2:0]  curve_op,
    input  wire        curve_idle,
    output wire        all_started
);
  wire op_valid, unused_entropy_ready;

  mbns_recoder #(
      .BITS(256),
      .WORD(24),
      .ODD_BASES(mbns_pkg::BASE_3 | mbns_pkg::BASE_5),
      .SELECT(mbns_pkg::SELECT_APPROX)
  ) recoder (
      .clk, .rst,
      .word_valid(key_valid), .word_ready(key_ready), .word(key_word),
      .entropy_valid(1'b0), .entropy_ready(unused_entropy_ready), .entropy(1'b0),
      .op_valid, .op_ready(curve_idle), .op(curve_op),
      .done(all_started)
  );

  assign curve_start = op_valid && curve_idle;
endmodule

`default_nettype wire
