`default_nettype none

// plain + chosen + carry, in one LUT a bit although `chosen` comes out of logic.
//
// A carry chain takes one operand as it is, and the other through its LUTs. Synthesis is free to swap the operands of
// an addition, and then spends a second LUT on `chosen`. It cannot swap those of a subtraction.
module ec_sum #(
    parameter integer WIDTH = 8
) (
    input  wire [WIDTH-1:0] plain,
    input  wire [WIDTH-1:0] chosen,
    input  wire             carry,
    output wire [WIDTH-1:0] sum
);
  wire unused;
  assign {sum, unused} = {plain, carry} - {~chosen, 1'b1};
endmodule

`default_nettype wire
