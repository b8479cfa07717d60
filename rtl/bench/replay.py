"""The unit's stream, carried out on a real curve in affine coordinates, gives k·P."""

from collections.abc import Sequence

from . import reference
from .reference import ADD, MULTIPLY, SUB, Point
from .simulate import Trace
from .streams import expect

CURVES = {160: "secp160r1", 521: "P-521"}


def replay(name: str, ops: str) -> Point:
    prime, a, p = reference.curve(name)

    def add(left: Point, right: Point) -> Point:
        if left is None or right is None:
            return left or right
        (x1, y1), (x2, y2) = left, right
        if x1 == x2 and (y1 + y2) % prime == 0:
            return None
        rise, across = (3 * x1 * x1 + a, 2 * y1) if x1 == x2 else (y2 - y1, x2 - x1)
        slope = rise * pow(across, -1, prime)
        x = (slope * slope - x1 - x2) % prime
        return x, (slope * (x1 - x) - y1) % prime

    bases = {code: base for base, code in MULTIPLY.items()}
    q = None
    for op in ops:
        if op == ADD:
            q = add(q, p)
        elif op == SUB:
            q = add(q, p and (p[0], -p[1] % prime))
        else:
            twice = add(p, p)
            for _ in range((bases[op] - 1) // 2):
                p = add(p, twice)
            p = twice if bases[op] == 2 else p
    return q


def check(bits: int, scalars: Sequence[int], traces: Sequence[Trace]) -> None:
    name = CURVES[bits]
    for k, trace, product in zip(scalars, traces, reference.products(name, list(scalars)), strict=True):
        expect(replay(name, trace.ops) == product, f"{name}: the stream of {k:#x} does not give k·P")
