"""Cycle counts at the unit's ports are no higher than the paper's, and a curve unit does not wait for the unit."""

from collections.abc import Sequence
from itertools import pairwise
from math import gcd

from . import scalars
from .reference import ADD, SUB
from .simulate import Simulator, Trace
from .streams import compare, expect, stimuli

TERM = 2**8 * 3**4 * 5**2 * 7
TERM_OPS = 8 + 4 + 2 + 1
# Chabrier and Tisserand's cycles for that term, by scalar length and word width.
PAPER_TERM = {(160, 12): 292, (160, 24): 195, (521, 12): 772, (521, 24): 435}

CYCLES_HEADER = ("Unit", "t", "Test (paper)", "Division (paper)", "Term alone", "Term in a full scalar", "Paper's term")
STALLS_HEADER = ("Unit", "Cycles a scalar, unhindered", "Doubling", "Stalls", "Fast doubling", "Stalls", "Hard scalar")


def traces(simulator: Simulator, ks: Sequence[int], doubling: int, timed: bool = False) -> list[Trace]:
    sent = stimuli(simulator, ks)
    result = simulator.with_curve_unit(sent, doubling, timed)
    compare(simulator, sent, result)
    return result


def check_cycles(simulator: Simulator) -> tuple[object, ...]:
    config = simulator.config
    cofactor = next(m for m in scalars.uniform(config.bits - TERM.bit_length(), 99) if gcd(m, TERM) == 1)
    powers = [scalars.largest_power(base, config.bits) for base in (3, 5, 7)]
    alone, within, *divided = traces(simulator, [TERM, TERM * cofactor, *powers], doubling=0, timed=True)

    # From the first word in to the first operation out, and from one operation of a pure power to the next.
    test = max(trace.times[0] for trace in divided)
    division = max(later - earlier for trace in divided for earlier, later in pairwise(trace.times))
    # From the first word in to `done`, or to the digit of the next term.
    expect(within.ops[TERM_OPS] in (ADD, SUB), f"{config}: the term does not end where it should")
    term = (alone.cycles, within.times[TERM_OPS])

    paper_test = config.words + 3 + (config.word == 24)
    paper_term = PAPER_TERM[config.bits, config.word]
    expect(test <= paper_test, f"{config}: the divisibility test takes {test} cycles")
    expect(division <= paper_test + 1, f"{config}: a division takes {division} cycles")
    expect(max(term) <= paper_term, f"{config}: the term takes {term} cycles")
    return config, config.words, f"{test} ({paper_test})", f"{division} ({paper_test + 1})", *term, paper_term


def check_stalls(simulator: Simulator, uniform: Sequence[int]) -> tuple[object, ...]:
    """A stall is a cycle between two operations in which the curve unit is idle and is offered nothing."""
    config = simulator.config
    # The paper has its term take less than a doubling. The fast unit multiplies field elements at a word a cycle.
    doubling, fast = PAPER_TERM[config.bits, config.word], 7 * config.words

    unhindered = traces(simulator, uniform, 0)
    expect(all(trace.stalls for trace in unhindered), f"{config}: the bench does not see stalls")
    stalls = [trace.stalls for trace in traces(simulator, uniform, doubling)]
    expect(not any(stalls), f"{config}: {sum(stalls)} stalls")

    # The trials of `min` have no bound but the length of k, so its stalls in these two cases are only reported.
    fast_stalls = [trace.stalls for trace in traces(simulator, uniform, fast)]
    (hard,) = traces(simulator, [2 * scalars.both_neighbours_smooth(config.bits - 1)], doubling)
    expect(config.select == "min" or not (any(fast_stalls) or hard.stalls), f"{config}: stalls")

    mean = round(sum(trace.cycles for trace in unhindered) / len(uniform))
    fast_report = f"{sum(fast_stalls)} in {sum(map(bool, fast_stalls))} of {len(uniform)} scalars"
    return config, mean, doubling, sum(stalls), fast, fast_report, hard.stalls
