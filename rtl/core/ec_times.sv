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

  for (genvar i = 0; i <= WIDTH; i = i + 1) begin : below
    wire [WIDTH-1:0] sum;  // Of the terms below bit i.

    if (i == 0) begin : none
      assign sum = '0;
    end else if (THRICE[i] == ONCE[i]) begin : zero
      assign sum = below[i-1].sum;
    end else begin : term
      localparam integer UPPER = WIDTH - i + 1;
      wire [UPPER-1:0] upper = below[i-1].sum[WIDTH-1:i-1];
      assign sum[WIDTH-1:i-1] = THRICE[i] ? upper + UPPER'(digit) : upper - UPPER'(digit);
      if (i > 1) begin : lower
        assign sum[i-2:0] = below[i-1].sum[i-2:0];
      end
    end
  end

  assign product = below[WIDTH].sum;
endmodule

`default_nettype wire
