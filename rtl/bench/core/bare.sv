`default_nettype none

// Drives the bare ec_core under Icarus, which knows undefined values. Each line of +requests is a kind, an operand, an
// index and a word in hexadecimal, and each response is printed. Every handshake pauses at random.
module bare;
  logic clk = 1'b0, rst = 1'b1, request_valid = 1'b0, response_ready = 1'b0, entropy_valid = 1'b0;
  logic [1:0] request_kind = '0;
  logic [2:0] request_operand = '0;
  logic [4:0] request_index = '0;
  logic [31:0] request_data = '0, entropy = '0;
  wire request_ready, response_valid, entropy_ready;
  wire [31:0] response_data;

  ec_core core (.*);

  logic [8*1024-1:0] path;
  logic [31:0] kind, operand, index, data;
  integer file, open = 0, cycles = 0;
  logic ended = 1'b0;

  initial if ($value$plusargs("requests=%s", path)) file = $fopen(path, "r");
  always #1 clk = !clk;

  always @(posedge clk) begin
    rst <= 1'b0;
    cycles = cycles + 1;
    if (!rst) begin
      if (cycles > 1000000 || ^{request_ready, response_valid, entropy_ready} === 1'bx) $fatal(1, "the core is lost");
      if (response_valid && response_ready) begin
        $display("%h", response_data);
        open = open - 1;
      end
      if (!request_valid || request_ready) begin
        request_valid <= 1'b0;
        if (!ended && $random % 2 == 0) begin
          ended = $fscanf(file, "%h %h %h %h", kind, operand, index, data) != 4;
          {request_kind, request_operand, request_index, request_data} <= {kind[1:0], operand[2:0], index[4:0], data};
          request_valid <= !ended;
          open = open + !ended;
        end
      end
      if (!entropy_valid || entropy_ready) {entropy_valid, entropy} <= {$random % 2 == 0, $random};
      response_ready <= $random % 4 == 0;
      if (ended && open == 0) $finish;
    end
  end
endmodule

`default_nettype wire
