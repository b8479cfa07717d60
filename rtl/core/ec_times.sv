`default_nettype none

// A digit times a constant, modulo 2^WIDTH, by shifts and additions, so that it takes no DSP block.
module ec_times #(
    parameter integer WIDTH = 17,
    parameter [WIDTH-1:0] FACTOR = 1
) (
    input  wire [ec_pkg::DIGIT-1:0] digit,
    output wire [WIDTH-1:0]         product
);
  // The non-adjacent form of f is 3f − f, bit by bit, halved.
  localparam [WIDTH:0] ONCE = {1'b0, FACTOR};
  localparam [WIDTH:0] THRICE = ONCE + {FACTOR, 1'b0};
  localparam [2*WIDTH-1:0] TERMS = {ONCE[WIDTH:1] & ~THRICE[WIDTH:1], THRICE[WIDTH:1] & ~ONCE[WIDTH:1]};

  // The positive terms come first, since one that is added to nothing is only wires.
  for (genvar i = 0; i <= 2 * WIDTH; i = i + 1) begin : after
    wire [WIDTH-1:0] sum;

    if (i == 0) begin : none
      assign sum = '0;
    end else if (!TERMS[i-1]) begin : zero
      assign sum = after[i-1].sum;
    end else begin : term
      localparam integer SHIFT = (i - 1) % WIDTH, UPPER = WIDTH - SHIFT;
      wire [UPPER-1:0] upper = after[i-1].sum[WIDTH-1:SHIFT];
      assign sum[WIDTH-1:SHIFT] = i <= WIDTH ? upper + UPPER'(digit) : upper - UPPER'(digit);
      if (SHIFT > 0) begin : lower
        assign sum[SHIFT-1:0] = after[i-1].sum[SHIFT-1:0];
      end
    end
  end

  assign product = after[2*WIDTH].sum;
endmodule

`default_nettype wire
