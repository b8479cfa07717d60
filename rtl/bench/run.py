"""Runs the benches: all of them if POLYRADIX_LONG is set, and otherwise a seeded subset."""

import argparse
from dataclasses import dataclass
from functools import partial

from flow.design import LONG, OTHER_CONFIGS, PAPER_CONFIGS, SELECTIONS, WORDS, Config
from flow.tools import ToolError, command, each, print_table

from . import elaboration, faults, replay, scalars, simulate, streams, timing
from .core import suite as core


@dataclass(frozen=True)
class Suite:
    configs: list[Config]  # Verilator runs these.
    uniform: dict[int, int]  # Random scalars, by length; other lengths take the count of the longest.
    timed: dict[int, int]  # How many of those also run against the models of a curve unit.
    small: int  # Every scalar below this.
    replays: int
    resets: int
    netlists: list[Config]  # Icarus runs these, as written and as Yosys reads them.


# Each selection at both widths and both lengths, in half of the combinations.
HALF = [c for c in PAPER_CONFIGS if (SELECTIONS.index(c.select) + WORDS.index(c.word) + (c.bits == 521)) % 2]
SUITES = {
    "quick": Suite(
        configs=HALF + OTHER_CONFIGS[:2],
        uniform={160: 50, 521: 8},
        timed={160: 20, 521: 2},
        small=64,
        replays=1,
        resets=30,
        netlists=[config for config in HALF if config.bits == 160],
    ),
    "full": Suite(
        configs=PAPER_CONFIGS + OTHER_CONFIGS,
        uniform={160: 10_000, 521: 1_000},
        timed={160: 1_000, 521: 100},
        small=1024,
        replays=100,
        resets=500,
        netlists=PAPER_CONFIGS + OTHER_CONFIGS,
    ),
}


def check_config(suite: Suite, config: Config) -> tuple[tuple[object, ...], tuple[object, ...]] | None:
    """Returns its rows of the two tables, if the paper has figures for it."""
    simulator = simulate.verilator(config)
    uniform = scalars.uniform(config.bits, suite.uniform.get(config.bits, suite.uniform[521]))
    edges = list(dict.fromkeys([*range(suite.small), *scalars.edges(config)]))
    streams.check(simulator, edges + uniform)
    streams.check_resets(simulator, uniform, suite.resets)
    print(f"{config}: {len(uniform)} random and {len(edges)} edge scalars, and {suite.resets} resets", flush=True)
    if config not in PAPER_CONFIGS:
        return None
    replayed = [0, 1, (1 << config.bits) - 1, *uniform[: suite.replays]]
    replay.check(config.bits, replayed, streams.check(simulator, replayed))
    return timing.check_cycles(simulator), timing.check_stalls(simulator, uniform[: suite.timed[config.bits]])


def check_under_icarus(config: Config) -> None:
    elaboration.check_netlist(config)
    streams.check(simulate.icarus(config), [0, 1, *scalars.uniform(config.bits, 1)])


def check_recoder(suite: Suite) -> None:
    cycles, stalls = zip(*filter(None, each(partial(check_config, suite), suite.configs)), strict=True)
    each(check_under_icarus, suite.netlists)
    print(f"{len(suite.netlists)} units have no latch, and agree under Icarus before and after Yosys", flush=True)
    each(lambda check: check(), [*faults.CHECKS, elaboration.check_bad_parameters])
    print(f"{len(faults.CHECKS)} planted faults are caught, and bad parameters are refused")
    print_table("Cycles", timing.CYCLES_HEADER, cycles)
    print_table("Stalls", timing.STALLS_HEADER, stalls)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=("recoder", "core"), help="only this one")
    part = parser.parse_args().part

    command()
    simulate.build_runtime()
    if part != "core":
        check_recoder(SUITES["full" if LONG else "quick"])
    if part != "recoder":
        core.check(LONG)


if __name__ == "__main__":
    try:
        main()
    except (streams.Mismatch, ToolError) as failure:
        raise SystemExit(f"FAILED: {failure}") from None
