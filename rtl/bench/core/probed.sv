`default_nettype none

// ec_core_axi, with counts of what its last command did inside.
module probed #(
    parameter integer ODD_BASES = 7,
    parameter integer SELECT = mbns_pkg::SELECT_APPROX
) (
    input wire aclk, aresetn, s_axi_awvalid, s_axi_wvalid, s_axi_bready, s_axi_arvalid, s_axi_rready, entropy_valid,
    input wire [11:0] s_axi_awaddr, s_axi_araddr,
    input wire [31:0] s_axi_wdata, entropy,
    input wire [3:0] s_axi_wstrb,
    output wire s_axi_awready, s_axi_wready, s_axi_bvalid, s_axi_arready, s_axi_rvalid, irq, entropy_ready,
    output wire [1:0] s_axi_bresp, s_axi_rresp,
    output wire [31:0] s_axi_rdata,
    output wire running,
    output logic [31:0] cycles, steps, additions, stalls, key_reads, path
);
  ec_core_axi #(.ODD_BASES(ODD_BASES), .SELECT(SELECT)) unit (.*);

  localparam [7:0] KEY = 8'(ec_pkg::OPERAND_KEY);
  wire stepping = unit.core.step_ready && unit.core.step_valid;
  assign running = unit.core.running;

  always_ff @(posedge aclk)
    if (unit.core.start) begin
      {cycles, steps, additions, stalls, key_reads, path} <= '0;
    end else if (running) begin
      cycles <= cycles + 1;
      path   <= path * 32'h9e3779b1 + 32'(unit.core.sequencer.pc_reg);
      if (stepping) steps <= steps + 1;
      if (stepping && unit.core.step >= mbns_pkg::OP_ADD) additions <= additions + 1;
      if (unit.core.step_ready && !unit.core.issue && steps != 0) stalls <= stalls + 1;
      if (unit.core.issue && unit.core.op <= ec_pkg::OP_MUL && unit.core.op != ec_pkg::OP_LOAD
          && (unit.core.address_a == KEY || unit.core.address_b == KEY))
        key_reads <= key_reads + 1;
    end
endmodule

`default_nettype wire
