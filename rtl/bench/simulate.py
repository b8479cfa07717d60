"""Builds bench.sv around the unit, and runs scalars through it."""

import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from flow.design import BUILD, RTL, SOURCES, Config
from flow.tools import each, flags, folder, run

BENCH = RTL / "bench"
RUNTIME = BUILD / "runtime"


@dataclass(frozen=True)
class Stimulus:
    k: int
    entropy: int = 0  # Bit i is the i-th that the unit takes.
    reset_at: int = 0  # The cycle after which the unit is reset, or 0 for never.


@dataclass(frozen=True)
class Trace:
    ops: str  # A digit for each operation: its code on the port.
    done: bool
    entropy_taken: int
    cycles: int
    stalls: int
    times: list[int]


@dataclass(frozen=True)
class Simulator:
    config: Config
    home: Path
    command: tuple[str | Path, ...]

    def with_pauses(self, stimuli: Sequence[Stimulus], seed: int) -> list[Trace]:
        """Runs under random back-pressure. The seed is not 0."""
        return self._run(stimuli, f"+seed={seed}", timed=False)

    def with_curve_unit(self, stimuli: Sequence[Stimulus], doubling: int, timed: bool = False) -> list[Trace]:
        """Runs against a curve unit that doubles in this many cycles; with 0 it is always ready."""
        return self._run(stimuli, f"+doubling={doubling}", timed)

    def _run(self, stimuli: Sequence[Stimulus], mode: str, timed: bool) -> list[Trace]:
        files = {name: self.home / name for name in ("scalars", "trace", "times")[: 2 + timed]}
        files["scalars"].write_text("".join(f"{s.k:x} {s.entropy:x} {s.reset_at}\n" for s in stimuli))
        run(*self.command, mode, *(f"+{name}={path}" for name, path in files.items()))
        times = files["times"].read_text().splitlines() if timed else [""] * len(stimuli)
        traces = []
        for line, cycles in zip(files["trace"].read_text().splitlines(), times, strict=True):
            ops, end, *counts = line.split()
            traces.append(Trace(ops[1:], end == "done", *map(int, counts), [*map(int, cycles.split())]))
        return traces


@cache
def verilator_include() -> Path:
    return Path(run("verilator", "--getenv", "VERILATOR_ROOT").strip()) / "include"


def compile_cpp(*arguments: str | Path) -> None:
    include = verilator_include()
    run("g++", "-std=c++17", "-O1", "-fPIC", "-pthread", f"-I{include}", f"-I{include}/vltstd", *arguments)


def build_runtime() -> None:
    """Compiles Verilator's library and header once, which is most of the work of building a bench."""
    shutil.rmtree(RUNTIME, ignore_errors=True)
    library, header = folder(RUNTIME) / "library.cpp", RUNTIME / "header.h"
    library.write_text('#include "verilated.cpp"\n#include "verilated_threads.cpp"\n')
    header.write_text('#include "verilated.h"\n')
    jobs = [("-O0", "-c", library, "-o", RUNTIME / "library.o"), ("-x", "c++-header", header, "-o", f"{header}.gch")]
    each(lambda job: compile_cpp(*job), jobs)


def verilator(config: Config) -> Simulator:
    """The fast simulator. It needs `build_runtime`."""
    home = BUILD / "verilator" / str(config)
    shutil.rmtree(home, ignore_errors=True)
    options = ["--cc", "--top-module", "bench", "--Mdir", folder(home), *flags("-G", config.parameters)]
    run("verilator", *options, *SOURCES, BENCH / "bench.sv")
    whole, program = home / "whole.cpp", home / "bench"
    whole.write_text("".join(f'#include "{path}"\n' for path in [*sorted(home.glob("V*.cpp")), BENCH / "clock.cpp"]))
    compile_cpp("-include", RUNTIME / "header.h", f"-I{home}", whole, RUNTIME / "library.o", "-o", program)
    return Simulator(config, home, (program,))


def icarus(config: Config, name: str = "rtl", sources: Sequence[Path] = SOURCES, *options: str) -> Simulator:
    """The simulator that builds at once, and knows undefined values."""
    home = folder(BUILD / "icarus" / f"{config}-{name}")
    top = ["-s", "clock", *flags("-Pclock.", config.parameters)]
    run("iverilog", "-g2012", *top, *options, "-o", home / "bench", *sources, BENCH / "bench.sv", BENCH / "clock.sv")
    return Simulator(config, home, ("vvp", "-n", home / "bench"))
