`default_nettype none

// The core's side of its requests and responses, one at a time. It keeps the key from being read, and from being
// replaced in part, which would give it away a word at a time.
module ec_port (
    input  wire                     clk,
    input  wire                     rst,
    input  wire                     request_valid,
    output wire                     request_ready,
    input  wire  [1:0]              request_kind,
    input  wire  [2:0]              request_operand,
    input  wire  [4:0]              request_index,
    input  wire  [31:0]             request_data,
    output logic                    response_valid,
    input  wire                     response_ready,
    output wire  [31:0]             response_data,
    // The sequencer.
    output wire                     start,
    input  wire                     running,
    input  wire                     finish,
    input  wire  [2:0]              status,
    output logic                    wiping,
    output wire                     has_key,
    // The registers. `element` is the operand of the request, a cycle later.
    output wire                     load,
    output wire  [31:0]             load_word,
    input  wire  [ec_pkg::BITS-1:0] element
);
  localparam integer WORDS = ec_pkg::WORDS, TOP_BIT = (ec_pkg::BITS - 1) % 32;

  logic [3:1] access_reg;  // Bit n: an access was taken n cycles ago.
  logic commanded_reg, blank_reg;
  logic [2:0] status_reg;
  logic [31:0] word_reg;
  logic [$clog2(WORDS)-1:0] index_reg;
  logic [4:0] key_words_reg;

  wire taken = request_valid && request_ready;
  wire exists = request_operand <= ec_pkg::OPERAND_KEY && request_index < 5'(WORDS);
  wire is_key = request_operand == ec_pkg::OPERAND_KEY;

  assign request_ready = !running && access_reg == '0 && !response_valid;
  assign start = taken && request_kind == ec_pkg::REQUEST_COMMAND;
  assign load = taken && request_kind == ec_pkg::REQUEST_WRITE && exists;
  assign has_key = key_words_reg == 5'(WORDS);

  // Bits that an element has no room for set its top bit, so that the number stays too large for every command.
  wire overflows = request_index == 5'(WORDS - 1) && request_data >> TOP_BIT != '0;
  assign load_word = request_data | 32'(overflows) << TOP_BIT;

  wire [31:0] word;
  ec_part #(.WIDTH(32), .PARTS(WORDS)) of_element (.whole((32 * WORDS)'(element)), .index(index_reg), .part(word));

  assign response_data = word_reg | 32'(status_reg);

  always_ff @(posedge clk) begin
    access_reg <= rst ? '0 : {access_reg[2:1], taken && !start};
    commanded_reg <= !rst && (start || commanded_reg && !finish);
    response_valid <= !rst && (access_reg[3] || finish && commanded_reg || response_valid && !response_ready);
    index_reg <= request_index[$clog2(WORDS)-1:0];

    if (rst || taken) blank_reg <= rst || request_kind != ec_pkg::REQUEST_READ || !exists || is_key;
    if (blank_reg) word_reg <= '0;
    else if (access_reg[1]) word_reg <= word;
    if (taken) status_reg <= '0;
    else if (finish) status_reg <= status;

    if (rst) wiping <= 1'b1;
    else if (start) wiping <= request_operand == ec_pkg::COMMAND_WIPE;

    if (rst || running && wiping) key_words_reg <= '0;
    else if (load && is_key)
      key_words_reg <= request_index == '0 || request_index == key_words_reg ? request_index + 5'd1 : '0;
  end
endmodule

`default_nettype wire
