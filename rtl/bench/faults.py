"""Each check fails when a fault is planted in a copy of the sources."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from flow.design import BUILD, SOURCES, TOP, WORDS, Config
from flow.tools import ToolError, folder, yosys

from . import scalars, streams, timing
from .simulate import BENCH, Simulator, icarus
from .streams import Mismatch, expect

THREE_WORDS = Config(36, 12, "approx")


def expect_failure(name: str, symptom: str, check: Callable[[], object]) -> None:
    try:
        check()
    except (Mismatch, ToolError) as failure:
        expect(symptom in str(failure), f"{name} failed for another reason: {failure}")
    else:
        raise Mismatch(f"{name} went unnoticed")


def small_scalars(simulator: Simulator) -> None:
    streams.check(simulator, range(32))


def resets(simulator: Simulator) -> None:
    streams.check_resets(simulator, scalars.uniform(simulator.config.bits, 3), 40)


def synthesis(sources: list[Path]) -> None:
    yosys(sources, TOP, {}, "")


@dataclass(frozen=True)
class Fault:
    """Text to replace in one module, and what the failure must say."""

    name: str
    module: str
    right: str
    wrong: str
    symptom: str = "Rust"
    config: Config = THREE_WORDS
    check: Callable[[Simulator], object] | None = small_scalars  # None for synthesis.

    def plant(self) -> list[Path]:
        (original,) = (path for path in SOURCES if path.stem == self.module)
        text = original.read_text("utf-8")
        expect(text.count(self.right) == 1, f"{self.name}: {self.right!r} is not once in {original}")
        copy = folder(BUILD / "faults" / self.name) / original.name
        copy.write_text(text.replace(self.right, self.wrong), "utf-8")
        return [copy if path == original else path for path in SOURCES]

    def expect_caught(self) -> None:
        sources, check = self.plant(), self.check
        if check is None:
            expect_failure(self.name, self.symptom, lambda: synthesis(sources))
        else:
            simulator = icarus(self.config, self.name, sources)
            expect_failure(self.name, self.symptom, lambda: check(simulator))


FAULTS = [
    Fault(
        "approx-length", "mbns_select_approx", "run - {4'd0, all_ones}", "run", config=Config(36, 12, "approx", (2, 3))
    ),
    Fault(
        "min-tie", "mbns_select_min", "below_loses_reg <= 1'b1", "below_loses_reg <= 1'b0", config=Config(36, 12, "min")
    ),
    Fault("no-back-pressure", "mbns_issue", "op_valid && op_ready", "op_valid", "changed before it was taken"),
    Fault("no-reset", "mbns_divisibility", "rst || done", "rst && $time < 2 || done", check=resets),
    Fault(
        "slow",
        "mbns_controller",
        "state_reg == DECIDE;",
        "state_reg == DECIDE && late;\n  logic late;\n  always @(posedge clk) late <= state_reg == DECIDE;",
        "a division takes",
        Config(160, 12, "unsigned"),
        timing.check_cycles,
    ),
    Fault(
        "latch",
        "mbns_shifter",
        "wire [WORD-1:0] above = valid ? word : '0;",
        "logic [WORD-1:0] above;\n  always @* if (valid) above = word;",
        "selection is not empty",
        check=None,
    ),
]


def check_printed_division(word: int) -> None:
    """With the paper's Fig. 7 as its divider, the unit fails on every scalar that was made to break that figure."""
    config = Config(4 * word, word, "unsigned")
    sources = [BENCH / "printed_divide_word.sv" if path.stem == "mbns_divide_word" else path for path in SOURCES]
    simulator = icarus(config, "printed", sources)
    streams.check(simulator, [3 * 5 * 7])
    for k in scalars.misdivided(word):
        expect_failure(f"Fig. 7 on {k:#x}", "Rust", lambda k=k: streams.check(simulator, [k]))


CHECKS = [fault.expect_caught for fault in FAULTS] + [lambda word=word: check_printed_division(word) for word in WORDS]
