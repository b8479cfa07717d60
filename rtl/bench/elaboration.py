"""Yosys reads the sources as the simulators do and finds no latch, and every tool refuses a bad parameter."""

from functools import partial

from flow import lint
from flow.design import BUILD, SOURCES, TOP, Config
from flow.tools import folder, yosys

from . import scalars, streams
from .faults import expect_failure
from .simulate import icarus


def check_netlist(config: Config) -> None:
    netlist = folder(BUILD / "netlists") / f"{config}.v"
    yosys(SOURCES, TOP, config.parameters, f"opt; memory -nomap; opt_clean -purge; write_verilog -noattr {netlist}")
    simulator = icarus(config, "netlist", [SOURCES[0], netlist], "-DNETLIST")
    streams.check(simulator, [0, 1, *scalars.uniform(config.bits, 1)])


def check_bad_parameters() -> None:
    for name, value in {"WORD": 18, "BITS": 12, "ODD_BASES": 8, "SELECT": 4}.items():
        for tool in (lint.verilator, lint.icarus, partial(yosys, SOURCES, script="")):
            expect_failure(f"{name} = {value}", f"mbns_error_{name}", partial(tool, TOP, {name: value}))
