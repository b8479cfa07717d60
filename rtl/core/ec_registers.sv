`default_nettype none

// 256 elements in block RAM, with two reads that take a cycle and a write to any of an element's 32-bit words.
// The curve's constants are the initial contents from FIRST_CONSTANT up, where nothing can be written.
module ec_registers (
    input  wire                     clk,
    input  wire [7:0]               address_a,
    input  wire [7:0]               address_b,
    output wire [ec_pkg::BITS-1:0]  a,
    output wire [ec_pkg::BITS-1:0]  b,
    input  wire [ec_pkg::WORDS-1:0] write,
    input  wire [7:0]               write_address,
    input  wire [ec_pkg::BITS-1:0]  write_data
);
  localparam integer BITS = ec_pkg::BITS, FIRST = ec_pkg::FIRST_CONSTANT;
  wire writable = write_address < 8'(FIRST);

  for (genvar i = 0; i < ec_pkg::WORDS; i = i + 1) begin : column
    localparam integer WIDTH = BITS - 32 * i < 32 ? BITS - 32 * i : 32;
    localparam [32*(256-FIRST)-1:0] CONSTANTS = ec_pkg::CONSTANTS[32*(256-FIRST)*i+:32*(256-FIRST)];

    // The microcode uses no element that it reads in the cycle of its write.
    (* no_rw_check, ram_style = "block" *) logic [WIDTH-1:0] words[0:255];
    logic [WIDTH-1:0] a_reg, b_reg;

    initial for (integer j = FIRST; j < 256; j = j + 1) words[j] = CONSTANTS[32*(j-FIRST)+:WIDTH];

    always @(posedge clk) begin
      if (write[i] && writable) words[write_address] <= write_data[32*i+:WIDTH];
      a_reg <= words[address_a];
      b_reg <= words[address_b];
    end

    assign a[32*i+:WIDTH] = a_reg;
    assign b[32*i+:WIDTH] = b_reg;
  end
endmodule

`default_nettype wire
