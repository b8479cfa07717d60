"""Inputs, timing in short interleaved rounds, and Markdown tables."""

import gc
import random
import statistics
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from polyradix import Curve, Point

COUNT = 256
PER_ROUND = 16

Work = Callable[[int], float]
"""Runs the round with this number, and returns its seconds."""


@dataclass(frozen=True)
class Timing:
    """Microseconds a row."""

    least: float
    median: float

    def __str__(self) -> str:
        decimals = 2 if self.least < 10 else int(self.least < 100)
        return f"{self.least:.{decimals}f} ({self.median:.{decimals}f})"

    def against(self, other: "Timing") -> str:
        """How many times faster this is than `other`."""
        return f"{other.least / self.least:.2f} ({other.median / self.median:.2f})"


def inputs(curve: Curve, count: int) -> tuple[list[int], list[Point]]:
    """Random scalars, and random points of the subgroup."""
    rng, order = random.Random(1), curve.order
    assert order
    scalars = [rng.randrange(1, order) for _ in range(2 * count)]
    return scalars[:count], curve.mul_batch_vartime(scalars[count:])


def check(holds: bool, what: str) -> None:
    if not holds:
        raise SystemExit(f"the results differ: {what}")


def start_of(round_number: int) -> int:
    """The first input of a round."""
    return round_number * PER_ROUND % COUNT


def timed(call: Callable[[int], object]) -> Work:
    """Work that is `call` of the round's first input. Freeing the result is left out, as it is in Rust."""

    def work(round_number: int) -> float:
        start, begin = start_of(round_number), time.perf_counter()
        result = call(start)
        seconds = time.perf_counter() - begin
        del result
        return seconds

    return work


def race(contestants: Sequence[Work], rounds: int, rows: int) -> list[Timing]:
    """Times the contestants in turn, round after round."""
    gc.collect()
    times = [[work(number) * 1e6 / rows for work in contestants] for number in range(rounds)]
    return [Timing(min(column), statistics.median(column)) for column in zip(*times, strict=True)]


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print(f"| {' | '.join(header)} |\n|{'---|' * len(header)}")
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
    print()
