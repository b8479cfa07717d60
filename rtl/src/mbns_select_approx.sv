`default_nettype none

// The `approx` selection: the digit whose first round of divisions is estimated to leave fewer bits. A tie goes to −1.
module mbns_select_approx (
    input  wire       bit1,
    input  wire [4:0] run,
    input  wire       all_ones,
    input  wire [2:0] divides_below,
    input  wire [2:0] divides_above,
    output wire       minus
);
  // The bits that the divisions take off, in quarters: 3, 5 and 7 count as 1.5, 2.25 and 2.75.
  function automatic [6:0] gain(input [4:0] twos, input [2:0] divides);
    gain = {twos, 2'b00} + (divides[0] ? 7'd6 : 7'd0) + (divides[1] ? 7'd9 : 7'd0) + (divides[2] ? 7'd11 : 7'd0);
  endfunction

  // One neighbour of k has a single factor 2, and the other has `run` of them. k + 1 is a bit longer than k if k is
  // all ones; when such a k exceeds a word, k + 1 wins with or without that bit.
  wire [6:0] gain_below = gain(bit1 ? 5'd1 : run, divides_below);
  wire [6:0] gain_above = gain(bit1 ? run - {4'd0, all_ones} : 5'd1, divides_above);

  assign minus = gain_above >= gain_below;
endmodule

`default_nettype wire
