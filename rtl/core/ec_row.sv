`default_nettype none

// An element times a digit, plus a digit, on the DSP blocks. The element comes in SLICES slices, least significant
// first and with no gap. `row` holds the result two cycles after the last.
module ec_row (
    input  wire                                    clk,
    input  wire [ec_pkg::DSPS*ec_pkg::DIGIT-1:0]   slice,
    input  wire [ec_pkg::DIGIT-1:0]                digit,
    // These two come two cycles after their slice.
    input  wire                                    first,
    input  wire [ec_pkg::DIGIT-1:0]                addend,
    output wire [ec_pkg::BITS+ec_pkg::DIGIT-1:0]   row
);
  localparam integer DIGIT = ec_pkg::DIGIT, DSPS = ec_pkg::DSPS, SLICES = ec_pkg::SLICES;
  localparam integer SLICE = DSPS * DIGIT;

  logic [SLICE-1:0] slice_reg;
  logic [DIGIT-1:0] digit_reg, carry_reg;
  wire [SLICE-1:0] lows, highs;

  for (genvar i = 0; i < DSPS; i = i + 1) begin : dsp
    logic [2*DIGIT-1:0] product_reg;
    always_ff @(posedge clk) product_reg <= slice_reg[DIGIT*i+:DIGIT] * digit_reg;
    assign {highs[DIGIT*i+:DIGIT], lows[DIGIT*i+:DIGIT]} = product_reg;
  end

  wire [SLICE+DIGIT-1:0] sum = {{DIGIT{1'b0}}, lows} + {highs, first || SLICES == 1 ? addend : carry_reg};
  wire [SLICES*SLICE+DIGIT-1:0] whole;

  always_ff @(posedge clk) begin
    slice_reg <= slice;
    digit_reg <= digit;
    carry_reg <= sum[SLICE+:DIGIT];
  end

  if (SLICES == 1) begin : at_once
    assign whole = sum;
  end else begin : in_slices
    logic [(SLICES-1)*SLICE-1:0] earlier_reg;
    always_ff @(posedge clk) earlier_reg <= whole[SLICE+:(SLICES-1)*SLICE];
    assign whole = {sum, earlier_reg};
  end

  assign row = whole[ec_pkg::BITS+DIGIT-1:0];
  wire unused = &whole;  // The slices may be wider than an element.
endmodule

`default_nettype wire
