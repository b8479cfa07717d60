`default_nettype none

// Montgomery's product a·b/R, below twice the modulus m, for a·b < m·R and R = 2^(DIGIT·DIGITS).
//
// Each step is  total ← (total + q·m)/2^DIGIT + a·(the next digit of b),  with the q that makes the division exact.
// Both products take their turn on the DSP blocks, and a last step only divides. A sparse prime is −1 in its lowest
// digit and has few other terms, so q·m takes a few additions, the DSP blocks work on a·b in every cycle, and the
// last division runs beside the first step of the next product.
//
// A product occupies the unit for its steps, and is `done` in the fourth cycle after. The microcode is scheduled by
// those counts (crates/polyradix-rtl/src/datapath.rs), so nothing here waits.
module ec_multiplier (
    input  wire                    clk,
    input  wire                    rst,
    input  wire                    start,
    input  wire                    modulo_order,
    input  wire [7:0]              destination,
    input  wire [ec_pkg::BITS-1:0] a,
    input  wire [ec_pkg::BITS-1:0] b,
    output wire                    done,
    output logic                   done_modulo_order,
    output logic [7:0]             done_destination,
    output logic [ec_pkg::BITS:0]  result  // A cycle after `done`, and otherwise zero.
);
  localparam integer BITS = ec_pkg::BITS, DIGIT = ec_pkg::DIGIT, DIGITS = ec_pkg::DIGITS, SLICES = ec_pkg::SLICES;
  localparam integer SLICE = ec_pkg::DSPS * DIGIT, PERIOD = ec_pkg::PERIOD;
  localparam integer STEP = $clog2(DIGITS + 1), PHASE = $clog2(PERIOD);

  // The turns on the DSP blocks: a step has a·b in its first SLICES phases, and any q·m in its last.
  logic busy_reg, order_reg;
  logic [7:0] destination_reg;
  logic [BITS-1:0] a_reg, b_reg;
  logic [STEP-1:0] step_reg;
  logic [PHASE-1:0] phase_reg;
  logic [(SLICES > 1 ? $clog2(SLICES) : 1)-1:0] slice_reg;
  logic reducing_reg;

  wire sparse = ec_pkg::SPARSE && !order_reg;
  wire reduction_follows = !sparse && phase_reg == PHASE'(PERIOD - SLICES - 1);
  wire product_ends = busy_reg && phase_reg == PHASE'(SLICES - 1);
  wire step_ends = sparse ? product_ends : busy_reg && phase_reg == PHASE'(PERIOD - 1);
  wire ends = step_ends && step_reg == (sparse ? STEP'(DIGITS - 1) : STEP'(DIGITS));

  always_ff @(posedge clk) begin
    busy_reg  <= !rst && (start || busy_reg && !ends);
    phase_reg <= !busy_reg || step_ends ? '0 : phase_reg + 1'b1;
    slice_reg <= !busy_reg || step_ends || reduction_follows || SLICES == 1 ? '0 : slice_reg + 1'b1;
    reducing_reg <= busy_reg && !step_ends && (reducing_reg || reduction_follows);
    if (!busy_reg || ends) step_reg <= '0;
    else if (step_ends) step_reg <= step_reg + 1'b1;
    if (start) {a_reg, b_reg, order_reg, destination_reg} <= {a, b, modulo_order, destination};
  end

  logic [BITS+DIGIT:0] total_reg;
  logic [BITS+DIGIT-1:0] product_reg;
  logic [BITS-1:0] reduction_reg;  // (q·m + the lowest digit of the total)/2^DIGIT.
  wire [DIGIT-1:0] lowest = total_reg[DIGIT-1:0];
  wire [DIGIT-1:0] q_prime, q_order;

  ec_times #(.WIDTH(DIGIT), .FACTOR(ec_pkg::PRIME_FACTOR)) for_prime (.digit(lowest), .product(q_prime));
  ec_times #(.WIDTH(DIGIT), .FACTOR(ec_pkg::ORDER_FACTOR)) for_order (.digit(lowest), .product(q_order));

  wire by_order = ec_pkg::SPARSE || order_reg;
  wire [BITS-1:0] modulus = by_order ? ec_pkg::ORDER : ec_pkg::PRIME;
  wire [SLICES*SLICE-1:0] a_padded = (SLICES * SLICE)'(a_reg), modulus_padded = (SLICES * SLICE)'(modulus);
  wire [DIGITS*DIGIT-1:0] b_padded = (DIGITS * DIGIT)'(b_reg);
  wire [SLICE-1:0] a_slice, modulus_slice;
  wire [DIGIT-1:0] b_digit;
  wire [$clog2(DIGITS)-1:0] digit_index = step_reg[$clog2(DIGITS)-1:0];

  ec_part #(.WIDTH(SLICE), .PARTS(SLICES)) of_a (.whole(a_padded), .index(slice_reg), .part(a_slice));
  ec_part #(.WIDTH(SLICE), .PARTS(SLICES)) of_modulus (.whole(modulus_padded), .index(slice_reg), .part(modulus_slice));
  ec_part #(.WIDTH(DIGIT), .PARTS(DIGITS)) of_b (.whole(b_padded), .index(digit_index), .part(b_digit));

  // Bit n of each is what held n cycles ago.
  logic [2:1] starts_reg, reduced_reg, product_ends_reg, reduction_ends_reg;
  logic [3:1] adds_reg, first_reg, sparse_reg, ends_reg;
  logic unfinished_reg;  // In this sense, since a flip-flop's reset is active high.
  wire [BITS+DIGIT-1:0] row;

  ec_row multiply (
      .clk, .slice(reducing_reg ? modulus_slice : a_slice),
      .digit(!reducing_reg ? b_digit : by_order ? q_order : q_prime),
      .first(starts_reg[2]), .addend(reduced_reg[2] ? lowest : '0), .row
  );

  assign done = !unfinished_reg;
  wire [BITS:0] divided = total_reg[DIGIT+:BITS+1] + {1'b0, reduction_reg};
  wire [BITS+DIGIT:0] total_next;

  ec_sum #(.WIDTH(BITS + DIGIT + 1)) accumulate (
      .plain({1'b0, product_reg}), .chosen({{DIGIT{1'b0}}, first_reg[3] ? '0 : divided}), .carry(1'b0), .sum(total_next)
  );

  // For a sparse prime q is the lowest digit itself, and its reduction is q·(p + 1)/2^DIGIT.
  localparam [BITS-1:0] SPARSE_FACTOR = ec_pkg::SPARSE ? (ec_pkg::PRIME >> DIGIT) + 1'b1 : BITS'(1);
  wire [BITS-1:0] sparse_reduction;
  ec_times #(.WIDTH(BITS), .FACTOR(SPARSE_FACTOR)) by_prime (.digit(total_next[DIGIT-1:0]), .product(sparse_reduction));

  // The destination moves on every two cycles, since the shortest product takes two.
  logic [8:0] ended_reg;

  always_ff @(posedge clk) begin
    starts_reg <= {starts_reg[1], slice_reg == '0};
    reduced_reg <= {reduced_reg[1], reducing_reg};
    product_ends_reg <= {product_ends_reg[1], product_ends};
    reduction_ends_reg <= {reduction_ends_reg[1], step_ends && !sparse};
    adds_reg <= {adds_reg[2:1], step_ends && step_reg != STEP'(DIGITS)};
    first_reg <= {first_reg[2:1], step_reg == '0};
    sparse_reg <= {sparse_reg[2:1], sparse};
    ends_reg <= rst ? '0 : {ends_reg[2:1], ends};
    unfinished_reg <= rst || !ends_reg[3];
    result <= unfinished_reg ? '0 : divided;

    if (product_ends_reg[2]) product_reg <= row;
    if (adds_reg[3]) total_reg <= total_next;
    if (reduction_ends_reg[2]) reduction_reg <= row[DIGIT+:BITS];
    else if (ec_pkg::SPARSE && adds_reg[3] && sparse_reg[3]) reduction_reg <= sparse_reduction;

    if (ends) ended_reg <= {order_reg, destination_reg};
    if (ends_reg[2]) {done_modulo_order, done_destination} <= ended_reg;
  end
endmodule

`default_nettype wire
