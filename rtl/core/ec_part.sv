`default_nettype none

// One of the equal parts of a number, by a tree of multiplexers. An index past the last gives some other part.
module ec_part #(
    parameter integer WIDTH = 8,
    parameter integer PARTS = 2
) (
    input  wire [PARTS*WIDTH-1:0]                      whole,
    input  wire [(PARTS > 1 ? $clog2(PARTS) : 1)-1:0]  index,
    output wire [WIDTH-1:0]                            part
);
  localparam integer LEVELS = PARTS > 1 ? $clog2(PARTS) : 1, LEAVES = 2 ** LEVELS;

  // Node n chooses between nodes 2n and 2n + 1.
  for (genvar n = 1; n < 2 * LEAVES; n = n + 1) begin : node
    wire [WIDTH-1:0] value;
    if (n < LEAVES) begin : branch
      assign value = index[LEVELS-$clog2(n+1)] ? node[2*n+1].value : node[2*n].value;
    end else begin : leaf
      assign value = whole[WIDTH*(n-LEAVES < PARTS ? n - LEAVES : PARTS - 1)+:WIDTH];
    end
  end

  assign part = node[1].value;
endmodule

`default_nettype wire
