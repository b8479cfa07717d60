`default_nettype none

// One word of an exact division: quotient·BASE + carry_in = word + carry_out·2^WORD, with both carries below BASE.
//
// This departs from Fig. 7 of Chabrier and Tisserand, which multiplies by an inverse and compares with thresholds,
// and as printed is wrong for a quotient word on a threshold. The equation has one solution at any width, so
// it is tabulated here for slices that make six inputs with their carry: one LUT for each bit.
module mbns_divide_word #(
    parameter integer WORD = 12,
    parameter integer BASE = 3
) (
    input  wire [WORD-1:0]         word,
    input  wire [$clog2(BASE)-1:0] carry_in,
    output wire [WORD-1:0]         quotient,
    output wire [2:0]              carry_out
);
  localparam integer CARRY = $clog2(BASE);
  localparam integer SLICE = 6 - CARRY;
  localparam integer SLICES = WORD / SLICE;

  // Bit `position` of {carry out, quotient}, at index {carry in, slice}.
  function automatic [63:0] column(input integer position);
    integer c, q, sum;
    for (c = 0; c < 1 << CARRY; c = c + 1)
      for (q = 0; q < 1 << SLICE; q = q + 1) begin
        sum = q * BASE + c;
        column[(c<<SLICE)+sum%(1<<SLICE)] = (((sum >> SLICE << SLICE) + q >> position) & 1) == 1;
      end
  endfunction

  for (genvar n = 0; n < SLICES; n = n + 1) begin : slice
    wire [CARRY-1:0] carry;
    wire [5:0] value;

    if (n == 0) begin : lowest
      assign carry = carry_in;
    end else begin : higher
      assign carry = slice[n-1].value[5:SLICE];
    end

    for (genvar position = 0; position < 6; position = position + 1) begin : lookup
      localparam [63:0] COLUMN = column(position);
      assign value[position] = COLUMN[{carry, word[SLICE*n+:SLICE]}];
    end

    assign quotient[SLICE*n+:SLICE] = value[SLICE-1:0];
  end

  assign carry_out = 3'(slice[SLICES-1].value[5:SLICE]);
endmodule

`default_nettype wire
