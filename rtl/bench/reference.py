"""What the Rust command says: the stream of a scalar, a curve's parameters, and products."""

import json
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from flow.design import Config
from flow.tools import command, run

from .affine import Curve, Point

# The codes of the port `op`. The multiplications come first, in the order of the bases.
MULTIPLY = {2: "0", 3: "1", 5: "2", 7: "3"}
ADD, SUB = "4", "5"


@dataclass(frozen=True)
class Stream:
    k: int
    ops: str
    choices: tuple[int, ...]  # The digits that the selection chose.

    @property
    def entropy(self) -> int:
        """The bits that make the random selection choose the same."""
        return sum(1 << i for i, digit in enumerate(self.choices) if digit < 0)


@cache
def _recode(k: int, method: str, bases: tuple[int, ...]) -> Stream:
    notation = json.loads(run(command(), "recode", hex(k), "--method", method, "--format", "json"))["notation"]
    terms = re.findall(r"\((-?\d); ([\d,]+)\)", notation)
    ops = "".join(
        {"0": "", "1": ADD, "-1": SUB}[digit]
        + "".join(MULTIPLY[base] * int(count) for base, count in zip(bases, exponents.split(","), strict=True))
        for digit, exponents in terms
    )
    return Stream(k, ops + (ADD if k else ""), tuple(int(digit) for digit, _ in terms if digit != "0"))


def stream(config: Config, k: int) -> Stream:
    """The Rust recoder's terms, as operations. Each term after the first opens with its digit, so none is lost."""
    option = {"approx": f",word={config.word}", "rnd": f",seed={k % 1_000_003}"}.get(config.select, "")
    return _recode(k, f"mbns:bases={'+'.join(map(str, config.bases))},select={config.select}{option}", config.bases)


@cache
def curve(name: str) -> Curve:
    found = next(entry for entry in json.loads(run(command(), "curves", "--format", "json")) if entry["name"] == name)
    a, b, gx, gy, order, cofactor = (int(found[key], 16) for key in ("a", "b", "gx", "gy", "order", "cofactor"))
    return Curve(name, int(found["field"]["p"], 16), a, b, (gx, gy), order, cofactor)


def products(curve: str | Path, scalars: list[int]) -> list[Point]:
    """Each scalar times the generator."""
    batch = "".join(f"{line}\n" for line in ["k", *map(hex, scalars)])
    rows = run(command(), "mul", "--curve", curve, "--batch", "-", "--threads", "1", stdin=batch).splitlines()[1:]
    return [None if x == "infinity" else (int(x, 16), int(y, 16)) for x, y in (row.split(",") for row in rows)]
