`default_nettype none

// Runs the microcode. Each instruction says how many cycles to wait after it, so the sequencer tracks no hazard, and
// its time depends on nothing but the jumps, the entropy and the recoder. A reset starts the wipe.
module ec_sequencer (
    input  wire                      clk,
    input  wire                      rst,
    input  wire                      start,  // Only while it is not running.
    input  wire [2:0]                command,
    output logic                     running,
    output wire                      finish,
    output wire [2:0]                status,
    // The instruction, which takes effect in the cycle that `issue` is high.
    output wire                      issue,
    output wire [4:0]                op,
    output wire                      modulo_order,
    output wire [7:0]                destination,
    output wire [7:0]                address_a,
    output wire [7:0]                address_b,
    input  wire                      flag,
    input  wire [ec_pkg::WINDOW-1:0] window,
    input  wire                      entropy_valid,
    output wire                      entropy_ready,
    // The recoder.
    output wire                      word_valid,
    input  wire                      word_ready,
    input  wire                      step_valid,
    output wire                      step_ready,
    input  wire [2:0]                step,
    input  wire                      recoded
);
  localparam integer ADDRESS = ec_pkg::PROGRAM_ADDRESS, DELAY = ec_pkg::DELAY, WINDOW = ec_pkg::WINDOW;

  logic [ADDRESS-1:0] pc_reg;
  logic [ADDRESS-1:0] stack[0:3];
  logic [1:0] depth_reg;
  logic [DELAY-1:0] delay_reg;
  logic waiting_reg, recoded_reg;

  wire [DELAY-1:0] delay;
  wire [9:0] a, b;
  wire [ADDRESS-1:0] target = ADDRESS'({a, b});
  wire [1:0] top = depth_reg - 2'd1;

  wire due = running && !waiting_reg;
  wire blocked = op == ec_pkg::OP_LOAD && !entropy_valid || op == ec_pkg::OP_FEED && !word_ready
              || op == ec_pkg::OP_DISPATCH && !step_valid && !recoded_reg;
  wire jumps = op == ec_pkg::OP_JUMP || op == ec_pkg::OP_CALL || op == ec_pkg::OP_JUMP_IF && flag
            || op == ec_pkg::OP_JUMP_UNLESS && !flag;

  assign issue = due && !blocked;
  assign entropy_ready = due && op == ec_pkg::OP_LOAD;
  assign word_valid = due && op == ec_pkg::OP_FEED;
  assign step_ready = due && op == ec_pkg::OP_DISPATCH;
  assign finish = due && op == ec_pkg::OP_FINISH;
  assign status = b[2:0];

  // The program opens with a jump for each command, and a dispatch names eight aligned jumps, one for each step.
  wire [ADDRESS-1:0] following = pc_reg + 1'b1;
  wire [ADDRESS-1:0] pc_next = rst ? ADDRESS'(ec_pkg::COMMAND_WIPE) : !running ? ADDRESS'(command)
                             : jumps ? target : op == ec_pkg::OP_RETURN ? stack[top]
                             : op == ec_pkg::OP_DISPATCH && step_valid ? {target[ADDRESS-1:3], step} : following;
  wire fetch = rst || !running || issue;

  ec_microcode microcode (.clk, .fetch, .address(pc_next), .instruction({op, modulo_order, destination, a, b, delay}));

  always_ff @(posedge clk) begin
    if (fetch) pc_reg <= pc_next;
    running <= rst || start || running && !finish;
    recoded_reg <= !rst && !word_valid && (recoded || recoded_reg);

    delay_reg   <= issue ? delay : delay_reg - 1'b1;
    waiting_reg <= !rst && (issue ? delay != '0 : waiting_reg && delay_reg != DELAY'(1));

    if (issue && op == ec_pkg::OP_CALL) stack[depth_reg] <= following;
    if (rst || finish) depth_reg <= '0;
    else if (due && op == ec_pkg::OP_CALL) depth_reg <= depth_reg + 2'd1;
    else if (due && op == ec_pkg::OP_RETURN) depth_reg <= top;
  end

  // A window v stands for the odd digit 2v + 1 − 2^WINDOW. Bit 8 of an operand adds the digit's place in a table of
  // odd multiples to the address, and bit 9 goes on to the negatives, which follow, if the digit is negative.
  wire negative = !window[WINDOW-1];
  wire [WINDOW-2:0] place = window[WINDOW-2:0] ^ {(WINDOW - 1) {negative}};
  wire [7:0] indexed_a = a[7:0] | 8'({a[9] && negative, a[8] ? place : {(WINDOW - 1) {1'b0}}});
  wire [7:0] indexed_b = b[7:0] | 8'({b[9] && negative, b[8] ? place : {(WINDOW - 1) {1'b0}}});

  // A selection adds zero to the operand that the flag picks.
  assign address_a = op == ec_pkg::OP_SELECT && !flag ? indexed_b : indexed_a;
  assign address_b = op == ec_pkg::OP_SELECT ? ec_pkg::ZERO : indexed_b;
endmodule

`default_nettype wire
