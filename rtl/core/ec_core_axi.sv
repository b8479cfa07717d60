`default_nettype none

// ec_core as an AXI4-Lite subordinate with an interrupt. It serves one access at a time, and reads and writes take
// turns. docs/hardware.md has the register map.
module ec_core_axi #(
    parameter integer ODD_BASES = mbns_pkg::BASE_3 | mbns_pkg::BASE_5 | mbns_pkg::BASE_7,
    parameter integer SELECT = mbns_pkg::SELECT_APPROX
) (
    input  wire         aclk,
    input  wire         aresetn,
    input  wire         s_axi_awvalid,
    output wire         s_axi_awready,
    input  wire  [11:0] s_axi_awaddr,
    input  wire         s_axi_wvalid,
    output wire         s_axi_wready,
    input  wire  [31:0] s_axi_wdata,
    input  wire  [3:0]  s_axi_wstrb,
    output wire         s_axi_bvalid,
    input  wire         s_axi_bready,
    output wire  [1:0]  s_axi_bresp,
    input  wire         s_axi_arvalid,
    output wire         s_axi_arready,
    input  wire  [11:0] s_axi_araddr,
    output wire         s_axi_rvalid,
    input  wire         s_axi_rready,
    output logic [31:0] s_axi_rdata,
    output wire  [1:0]  s_axi_rresp,
    output logic        irq,
    input  wire         entropy_valid,
    output wire         entropy_ready,
    input  wire  [31:0] entropy
);
  localparam [11:0] COMMAND = 12'h000, STATUS = 12'h004, INTERRUPT = 12'h008, CURVE = 12'h00c;
  localparam [1:0] IDLE = 2'd0, TAKE = 2'd1, WAIT = 2'd2, RESPOND = 2'd3;
  localparam [1:0] OKAY = 2'b00, SLVERR = 2'b10;

  logic [1:0] state_reg;
  logic [11:0] address_reg;
  logic [2:0] result_reg;
  logic writing_reg, refused_reg, commanded_reg, done_reg, enabled_reg;

  wire request_ready, response_valid;
  wire [31:0] response_data;

  wire can_write = s_axi_awvalid && s_axi_wvalid;
  wire write_next = can_write && !(s_axi_arvalid && writing_reg);

  wire [2:0] operand = address_reg[9:7];
  wire [4:0] index = address_reg[6:2];
  wire is_operand = address_reg[11:10] == 2'b01 && address_reg[1:0] == 2'b00 && index < 5'(ec_pkg::WORDS)
                 && (operand < ec_pkg::OPERAND_KEY || operand == ec_pkg::OPERAND_KEY && writing_reg);
  wire is_command = writing_reg && address_reg == COMMAND && s_axi_wdata[31:3] == '0;
  wire is_own = address_reg == STATUS || address_reg == INTERRUPT || address_reg == CURVE && !writing_reg;
  wire allowed = (!writing_reg || s_axi_wstrb == 4'hf) && (is_own || (is_operand || is_command) && request_ready);
  wire taken = state_reg == TAKE && allowed;

  ec_core #(.ODD_BASES(ODD_BASES), .SELECT(SELECT)) core (
      .clk(aclk), .rst(!aresetn),
      .request_valid(taken && !is_own), .request_ready,
      .request_kind(is_command ? ec_pkg::REQUEST_COMMAND : writing_reg ? ec_pkg::REQUEST_WRITE : ec_pkg::REQUEST_READ),
      .request_operand(is_command ? s_axi_wdata[2:0] : operand), .request_index(index), .request_data(s_axi_wdata),
      .response_valid, .response_ready(1'b1), .response_data,
      .entropy_valid, .entropy_ready, .entropy
  );

  assign s_axi_awready = state_reg == TAKE && writing_reg;
  assign s_axi_wready = s_axi_awready;
  assign s_axi_arready = state_reg == TAKE && !writing_reg;
  assign s_axi_bvalid = state_reg == RESPOND && writing_reg;
  assign s_axi_rvalid = state_reg == RESPOND && !writing_reg;
  assign s_axi_bresp = refused_reg ? SLVERR : OKAY;
  assign s_axi_rresp = s_axi_bresp;

  wire [31:0] own_data = address_reg == STATUS ? {25'd0, result_reg, 2'd0, done_reg, !request_ready}
                       : address_reg == INTERRUPT ? {31'd0, enabled_reg}
                       : address_reg == CURVE ? ec_pkg::CURVE_ID : '0;

  always_ff @(posedge aclk) begin
    case (state_reg)
      IDLE:
      if (can_write || s_axi_arvalid) begin
        state_reg   <= TAKE;
        writing_reg <= write_next;
        address_reg <= write_next ? s_axi_awaddr : s_axi_araddr;
      end
      TAKE: begin
        state_reg   <= allowed && is_operand ? WAIT : RESPOND;
        refused_reg <= !allowed;
        s_axi_rdata <= own_data;
      end
      WAIT:
      if (response_valid) begin
        state_reg   <= RESPOND;
        s_axi_rdata <= response_data;
      end
      default: if (writing_reg ? s_axi_bready : s_axi_rready) state_reg <= IDLE;
    endcase

    if (taken && writing_reg && address_reg == INTERRUPT) enabled_reg <= s_axi_wdata[0];
    if (taken && writing_reg && address_reg == STATUS && s_axi_wdata[1]) done_reg <= 1'b0;
    if (taken && is_command) {commanded_reg, done_reg} <= 2'b10;
    if (commanded_reg && response_valid) {commanded_reg, done_reg, result_reg} <= {2'b01, response_data[2:0]};
    irq <= done_reg && enabled_reg;

    if (!aresetn) begin
      state_reg <= IDLE;
      {writing_reg, commanded_reg, done_reg, enabled_reg, result_reg, irq} <= '0;
    end
  end
endmodule

`default_nettype wire
