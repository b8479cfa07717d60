"""The unit's stream equals the Rust recoder's."""

import random
from collections.abc import Sequence

from . import reference
from .simulate import Simulator, Stimulus, Trace


class Mismatch(Exception):
    """The unit did not do what was expected."""


def expect(condition: bool, message: str) -> None:
    if not condition:
        raise Mismatch(message)


def stimuli(simulator: Simulator, scalars: Sequence[int]) -> list[Stimulus]:
    return [Stimulus(k, reference.stream(simulator.config, k).entropy) for k in scalars]


def compare(simulator: Simulator, sent: Sequence[Stimulus], traces: Sequence[Trace]) -> None:
    config = simulator.config
    for stimulus, trace in zip(sent, traces, strict=True):
        stream, case = reference.stream(config, stimulus.k), f"{config}, k = {stimulus.k:#x}"
        ops = stream.ops if trace.done else stream.ops[: len(trace.ops)]
        expect(trace.ops == ops, f"{case}:\n  unit {trace.ops}\n  Rust {ops}")
        if trace.done:
            bits = len(stream.choices) if config.select == "rnd" else 0
            expect(trace.entropy_taken == bits, f"{case}: took {trace.entropy_taken} entropy bits for {bits}")


def check(simulator: Simulator, scalars: Sequence[int]) -> list[Trace]:
    """Runs the scalars back to back under random back-pressure."""
    sent = stimuli(simulator, scalars)
    traces = simulator.with_pauses(sent, seed=1)
    compare(simulator, sent, traces)
    return traces


def check_resets(simulator: Simulator, scalars: Sequence[int], resets: int) -> None:
    """Cuts scalars short with a reset of one cycle, in the load or the first passes. The next must come out whole."""
    rng, whole = random.Random(resets), stimuli(simulator, scalars)
    sent = []
    for _ in range(resets):
        cut = rng.choice(whole)
        sent += [Stimulus(cut.k, cut.entropy, rng.randint(1, 12 * simulator.config.words)), rng.choice(whole)]
    traces = simulator.with_pauses(sent, seed=2)
    expect(not all(trace.done for trace in traces), f"{simulator.config}: no reset fell within a scalar")
    compare(simulator, sent, traces)
