// Clocks the bench under Verilator. Every register of the unit starts at random, so that only reset defines it.

#include "Vbench.h"

int main(int argc, char** argv) {
    VerilatedContext context;
    context.randReset(2);
    context.randSeed(1);
    context.commandArgs(argc, argv);
    Vbench bench{&context};
    for (bench.clk = 0; !context.gotFinish(); bench.clk = !bench.clk) bench.eval();
    bench.final();
}
