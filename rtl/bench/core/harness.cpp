// An AXI4-Lite manager and an entropy source around the Verilated core, as the bus of the C driver. device.py loads it.
// Every register starts at random. After a broken rule or a hang each read gives 0, which ends the driver's loops.

#include "Vprobed.h"
#include "Vprobed___024root.h"
#include "ec_driver.h"

#include <deque>
#include <random>

namespace {

constexpr uint64_t PATIENCE = 20000000;
constexpr uint32_t OKAY = 0;

struct Response {
    uint32_t code, data;
};

struct Access {
    uint32_t offset, value = 0, strobes = 0xf;
    bool pending = true;
    Response response{};
};

Access* unanswered(Access* access) { return access && access->pending ? access : nullptr; }

class Harness {
  public:
    VerilatedContext context;
    std::unique_ptr<Vprobed> top;
    std::mt19937 chance{1};
    std::deque<uint32_t> entropy;
    bool stalling = false, was_reset = false;
    uint32_t reset_after = 0;  // Cycles of a command, or 0 for never.
    uint64_t patience = PATIENCE;
    const char* failure = nullptr;

    Harness() {
        context.threads(1);
        context.randReset(2);
        context.randSeed(1);
        top = std::make_unique<Vprobed>(&context);
        reset();
    }

    void require(bool holds, const char* rule) {
        if (!holds && !failure) failure = rule;
    }

    void reset() {
        top->s_axi_awvalid = top->s_axi_wvalid = top->s_axi_arvalid = top->entropy_valid = 0;
        top->aresetn = 0;
        edge();
        top->aresetn = 1;
        was_reset = true;
    }

    // False if the cycle ended in a reset.
    bool tick() {
        require(patience-- > 0, "the core hangs");
        if (!top->entropy_valid && go()) {
            top->entropy = entropy.empty() ? chance() : entropy.front();
            top->entropy_valid = 1;
        }
        const bool taken = top->entropy_valid && top->entropy_ready;
        edge();
        if (taken) {
            top->entropy_valid = 0;
            if (!entropy.empty()) entropy.pop_front();
        }
        const bool resets = reset_after && top->running && top->cycles == reset_after;
        if (resets) reset_after = 0, reset();
        return !resets;
    }

    // A write, a read, or both at once. Each channel moves when it likes, and a reset starts them again.
    void transfer(Access* write, Access* read) {
        bool address_due = write, data_due = write, read_due = read, b_waits = false, r_waits = false;
        while (!failure && (unanswered(write) || unanswered(read))) {
            if (!top->s_axi_awvalid) top->s_axi_awaddr = chance() & 0xfff;
            if (!top->s_axi_wvalid) top->s_axi_wdata = chance();
            if (!top->s_axi_arvalid) top->s_axi_araddr = chance() & 0xfff;
            if (address_due && go()) top->s_axi_awvalid = 1, top->s_axi_awaddr = write->offset;
            if (data_due && go()) {
                top->s_axi_wvalid = 1, top->s_axi_wdata = write->value, top->s_axi_wstrb = write->strobes;
            }
            if (read_due && go()) top->s_axi_arvalid = 1, top->s_axi_araddr = read->offset;
            top->s_axi_bready = go(), top->s_axi_rready = go();

            const Response b{top->s_axi_bresp, 0}, r{top->s_axi_rresp, top->s_axi_rdata};
            respond(write, address_due || data_due, b_waits, top->s_axi_bvalid, top->s_axi_bready, b);
            respond(read, read_due, r_waits, top->s_axi_rvalid, top->s_axi_rready, r);
            const bool address_moves = top->s_axi_awvalid && top->s_axi_awready;
            const bool data_moves = top->s_axi_wvalid && top->s_axi_wready;
            const bool read_moves = top->s_axi_arvalid && top->s_axi_arready;
            if (!tick()) return transfer(unanswered(write), unanswered(read));
            if (address_moves) top->s_axi_awvalid = address_due = false;
            if (data_moves) top->s_axi_wvalid = data_due = false;
            if (read_moves) top->s_axi_arvalid = read_due = false;
        }
    }

  private:
    bool go() { return !stalling || chance() % 3 == 0; }

    // No output depends on an input within a cycle, so they can be read before the edge with no further evaluation.
    void edge() {
        top->aclk = 0;
        top->eval();
        top->aclk = 1;
        top->eval();
    }

    void respond(Access* access, bool is_early, bool& waits, bool valid, bool ready, Response response) {
        require(valid || !waits, "a response was withdrawn");
        if (!valid) return;
        require(access && access->pending && !is_early, "a response has no request");
        if (failure) return;
        const bool is_same = response.code == access->response.code && response.data == access->response.data;
        require(!waits || is_same, "a response changed before it was taken");
        access->response = response, access->pending = waits = !ready;
    }
};

uint32_t bus_read(void* context, uint32_t offset) {
    auto& harness = *static_cast<Harness*>(context);
    Access read{offset};
    harness.transfer(nullptr, &read);
    harness.require(read.response.code == OKAY, "the driver's read was refused");
    return harness.failure ? 0 : read.response.data;
}

void bus_write(void* context, uint32_t offset, uint32_t value) {
    auto& harness = *static_cast<Harness*>(context);
    Access write{offset, value};
    harness.transfer(&write, nullptr);
    harness.require(write.response.code == OKAY, "the driver's write was refused");
}

void bus_wait(void* context) {
    auto& harness = *static_cast<Harness*>(context);
    for (int idle = 0; !harness.top->irq && !harness.was_reset && !harness.failure; harness.tick()) {
        idle += !harness.top->running;
        harness.require(idle < 4, "no interrupt follows the command");
    }
    harness.require(!(harness.top->irq && harness.top->running), "an interrupt comes during the command");
}

Harness& of(const ec_bus* bus) { return *static_cast<Harness*>(bus->context); }

}  // namespace

extern "C" {

ec_bus* bench_open() { return new ec_bus{bus_read, bus_write, bus_wait, new Harness}; }

void bench_configure(ec_bus* bus, uint32_t seed, bool stalling, bool polling) {
    of(bus).chance.seed(seed);
    of(bus).stalling = stalling;
    of(bus).was_reset = false;
    bus->wait = polling ? nullptr : bus_wait;
}

void bench_reset_after(ec_bus* bus, uint32_t cycles) { of(bus).reset_after = cycles; }

// The next words at the entropy port. Random ones follow them.
void bench_entropy(ec_bus* bus, const uint32_t* words, size_t count) {
    of(bus).entropy.assign(words, words + count);
    of(bus).top->entropy_valid = 0;
}

// Gives the code of the write's response, then that of the read's and its data. An offset of -1 leaves one out.
void bench_transfer(ec_bus* bus, int32_t write_offset, uint32_t value, uint32_t strobes, int32_t read_offset,
                    uint32_t* out) {
    Access write{uint32_t(write_offset), value, strobes}, read{uint32_t(read_offset)};
    of(bus).transfer(write_offset < 0 ? nullptr : &write, read_offset < 0 ? nullptr : &read);
    out[0] = write.response.code, out[1] = read.response.code, out[2] = read.response.data;
}

void bench_probes(ec_bus* bus, uint32_t* out) {
    const Vprobed& top = *of(bus).top;
    for (uint32_t probe : {top.cycles, top.steps, top.additions, top.stalls, top.key_reads, top.path}) *out++ = probe;
    *out = top.irq;
}

// Every register and memory of the flattened design.
size_t bench_state(ec_bus* bus, const void** bytes) {
    *bytes = of(bus).top->rootp;
    return sizeof *of(bus).top->rootp;
}

const char* bench_failure(ec_bus* bus) {
    of(bus).patience = PATIENCE;
    return of(bus).failure;
}
}
