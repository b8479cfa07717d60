"""The unit's stream, carried out on a real curve in affine coordinates, gives k·P."""

from collections.abc import Sequence

from . import reference
from .affine import Point
from .reference import ADD, MULTIPLY, SUB
from .simulate import Trace
from .streams import expect

CURVES = {160: "secp160r1", 521: "P-521"}


def replay(name: str, ops: str) -> Point:
    curve = reference.curve(name)
    bases = {code: base for base, code in MULTIPLY.items()}
    p, q = curve.generator, None
    for op in ops:
        if op in (ADD, SUB):
            q = curve.add(q, p if op == ADD else curve.negative(p))
        else:
            p = curve.times(bases[op], p)
    return q


def check(bits: int, scalars: Sequence[int], traces: Sequence[Trace]) -> None:
    name = CURVES[bits]
    for k, trace, product in zip(scalars, traces, reference.products(name, list(scalars)), strict=True):
        expect(replay(name, trace.ops) == product, f"{name}: the stream of {k:#x} does not give k·P")
