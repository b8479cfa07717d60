"""Calls whose smallest step is long, and rows that are large. Each runs in a process that takes its threads with it."""

import subprocess
import sys

import pytest

PRELUDE = """
import itertools, polyradix
from polyradix import Curve, FixedBase

# The largest field, and no order to reduce a scalar by.
curve = Curve.weierstrass(2**768 - 825, 5, 49)
P, longest, searched = curve.point(0, 7), 3**10337, 3**646
SEARCH = "yao:beam=4096"
"""

# A call that handles signals only before and after its work meets the handler twice at most.
INTERRUPT = """
import signal

calls = itertools.count(1)

def handle(*_):
    if next(calls) == 4:
        raise KeyboardInterrupt
    signal.setitimer(signal.ITIMER_REAL, 0.01)

signal.signal(signal.SIGALRM, handle)
handle()
try:
    {call}
    signal.setitimer(signal.ITIMER_REAL, 0)
except KeyboardInterrupt:
    print("interrupted", 2 * P == P + P)
"""


def run(program: str) -> str:
    return subprocess.run([sys.executable, "-c", PRELUDE + program], capture_output=True, text=True, check=True).stdout


@pytest.mark.parametrize(
    "call",
    [
        "curve.mul_batch_vartime([longest] * 30, points[:30], threads=1)",
        "curve.mul_batch_vartime(longest, points, threads=2)",
        "curve.mul_batch_vartime([searched] * 15, P, method=SEARCH, threads=1)",
        "curve.mul_batch_vartime(searched, [P], method=SEARCH)",
        "curve.sum_vartime([longest] * 1000, [P] * 1000, threads=1)",
        "P.mul_vartime(searched, SEARCH)",
        "P.mul_vartime(3, 'comb:w=18')",
        "FixedBase(P, max_bytes=64 << 20)",
        "table.mul_vartime(searched)",
        "table.mul_batch_vartime([searched] * 15, threads=1)",
        "polyradix.recode(searched, SEARCH)",
    ],
)
def test_ctrl_c_does_not_wait_for_one_long_step(call: str) -> None:
    setup = "points, table = list(itertools.accumulate([P] * 100)), FixedBase(P, SEARCH)"
    assert run(setup + INTERRUPT.format(call=call)) == "interrupted True\n"


@pytest.mark.parametrize(("k", "threads", "most"), [("longest", 2, 10_000), ("1", 1024, 70_000)])
def test_a_sum_reads_a_bounded_amount_ahead(k: str, threads: int, most: int) -> None:
    # No Python code runs in these iterators, so the signal is met when the first rows have been read.
    program = f"""
import _thread, operator, signal
signal.signal(signal.SIGINT, signal.default_int_handler)
rest = itertools.repeat({k}, 10**6)
scalars = itertools.chain(filter(None, itertools.starmap(_thread.interrupt_main, [()])), rest)
toy = Curve.weierstrass(97, 2, 3)
try:
    toy.sum_vartime(scalars, itertools.repeat(toy.point(3, 6), 10**6), threads={threads})
except KeyboardInterrupt:
    print(10**6 - operator.length_hint(rest))
"""
    assert 0 < int(run(program)) <= most
