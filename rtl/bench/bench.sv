`default_nettype none

// Feeds mbns_recoder a file of scalars, checks its handshakes, and records what it issues. simulate.py is its other
// half. It has no delays, so Verilator and Icarus run the same text.
//
// +scalars=FILE  A line for each scalar: its hex, the hex of its entropy bits, and the cycle of a reset or else 0.
// +trace=FILE    A line for each scalar: ":", its operations, "done" or "reset", entropy bits taken, cycles, stalls.
// +times=FILE    Optional, a line for each scalar: the cycle of each operation. The first word is taken in cycle 0.
// +seed=N        Pauses all three handshakes at random. Without it, only the curve unit pauses:
// +doubling=N    it is busy for N cycles after a doubling, and in proportion after the other operations.
module bench #(
    parameter integer BITS = 160,
    parameter integer WORD = 12,
    parameter integer ODD_BASES = 7,
    parameter integer SELECT = 0
) (
    input wire clk
);
  localparam integer WORDS = (BITS + WORD - 1) / WORD;
  localparam integer PATIENCE = 1000 * WORDS * WORD;  // Cycles without an operation that count as a hang.

  logic rst = 1'b1, word_valid = 1'b0, entropy_valid = 1'b0, entropy = 1'b0, op_ready = 1'b0;
  logic [WORD-1:0] word = '0;
  wire word_ready, entropy_ready, op_valid, done;
  wire [2:0] op;

`ifdef NETLIST
  mbns_recoder unit (.*);
`else
  mbns_recoder #(.BITS(BITS), .WORD(WORD), .ODD_BASES(ODD_BASES), .SELECT(SELECT)) unit (.*);
`endif

  // Tenths of a field multiplication, in Jacobian coordinates with a = −3, where a squaring is 0.8.
  function automatic integer cost(input [2:0] operation);
    case (operation)
      mbns_pkg::OP_DBL: cost = 70;
      mbns_pkg::OP_TPL: cost = 126;
      mbns_pkg::OP_QPL: cost = 196;
      mbns_pkg::OP_SPL: cost = 260;
      default: cost = 150;
    endcase
  endfunction

  function automatic [63:0] xorshift(input [63:0] state);
    xorshift = state ^ state << 13;
    xorshift = xorshift ^ xorshift >> 7;
    xorshift = xorshift ^ xorshift << 17;
  endfunction

  string path;
  integer scalars, trace, times = 0, seed = 0, doubling = 0;
  integer reset_at, cycle, sent, bits_taken, issued, busy, idle, waited, stalls;
  logic [WORDS*WORD-1:0] scalar, bits;
  logic [63:0] noise;
  logic [5:0] sloth;  // Drawn for each scalar: the curve unit is ready when these bits of the noise are 0.
  logic running = 1'b0, held = 1'b0;
  logic [2:0] held_op;

  initial begin
    if (!$value$plusargs("scalars=%s", path)) $fatal(1, "+scalars is missing");
    scalars = $fopen(path, "r");
    if (!$value$plusargs("trace=%s", path)) $fatal(1, "+trace is missing");
    trace = $fopen(path, "w");
    if ($value$plusargs("times=%s", path)) times = $fopen(path, "w");
    if ($value$plusargs("seed=%d", seed) == $value$plusargs("doubling=%d", doubling))
      $fatal(1, "give either +seed or +doubling");
    noise = {32'h9e3779b9, seed};
  end

  task automatic check_handshakes;
    if (^{word_ready, entropy_ready, op_valid, done, op_valid ? op : 3'd0} === 1'bx) $fatal(1, "unknown output");
    if (held && !(op_valid && op == held_op)) $fatal(1, "an operation changed before it was taken");
    if (word_ready != (sent < WORDS)) $fatal(1, "word_ready is %b after %0d words", word_ready, sent);
    if (word_ready && (op_valid || done || entropy_ready)) $fatal(1, "activity before the last word");
    if (done && op_valid) $fatal(1, "done with an operation pending");
    if (idle > PATIENCE || issued > 4 * WORDS * WORD) $fatal(1, "the unit does not finish");
  endtask

  task automatic record_transfers;
    held = op_valid && !op_ready;
    held_op = op;
    idle = idle + 1;
    if (busy > 0) busy = busy - 1;
    if (word_valid && word_ready) sent = sent + 1;
    if (entropy_valid && entropy_ready) bits_taken = bits_taken + 1;
    if (op_ready && !op_valid && issued > 0) waited = waited + 1;
    if (op_ready && op_valid) begin
      $fwrite(trace, "%0d", op);
      if (times != 0) $fwrite(times, "%0d ", cycle);
      issued = issued + 1;
      stalls = waited;
      busy = doubling * cost(op) / cost(mbns_pkg::OP_DBL) - 1;
      idle = 0;
    end
    if (done || reset_at != 0 && cycle == reset_at) begin
      if (done) $fwrite(trace, " done");
      else $fwrite(trace, " reset");
      $fwrite(trace, " %0d %0d %0d\n", bits_taken, cycle, stalls);
      if (times != 0) $fwrite(times, "\n");
      running = 1'b0;
      rst <= !done;
    end
    if (sent > 0) cycle = cycle + 1;
  endtask

  task automatic next_scalar;
    if (!$feof(scalars)) begin
      if ($fscanf(scalars, "%h %h %d\n", scalar, bits, reset_at) != 3) $fatal(1, "a bad line in +scalars");
      {cycle, sent, bits_taken, issued, busy, idle, waited, stalls} = '0;
      {running, held} = 2'b10;
      sloth = 6'h3f >> noise[63:61];
      $fwrite(trace, ":");
    end else begin
      $fclose(trace);
      if (times != 0) $fclose(times);
      $finish;
    end
  endtask

  // Data is noise while it is not valid, and words are still offered after the last.
  task automatic drive;
    logic offer;
    offer = seed == 0 || noise[8] || word_valid && !word_ready;
    word_valid <= offer;
    word <= offer && sent < WORDS ? scalar[WORD*sent+:WORD] : noise[32+:WORD];
    offer = seed == 0 || noise[11:9] == 3'd0 || entropy_valid && !entropy_ready;
    entropy_valid <= offer;
    entropy <= offer ? bits[bits_taken] : noise[12];
    op_ready <= seed == 0 ? busy <= 0 : (noise[5:0] & sloth) == 6'd0;
  endtask

  always @(posedge clk) begin
    noise = xorshift(noise);
    rst <= 1'b0;
    if (running && !rst) begin
      check_handshakes;
      record_transfers;
    end
    if (!running) next_scalar;
    if (running) drive;
  end
endmodule

`default_nettype wire
