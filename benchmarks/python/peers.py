"""k·P and k·G against ecdsa, fastecdsa and coincurve, from an int and a point to an affine point."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import coincurve
import ecdsa
import fastecdsa.curve
import fastecdsa.point
from harness import COUNT, PER_ROUND, Work, check, inputs, race, table, timed

from polyradix import Curve, Point

CURVES = {
    "P-256": (ecdsa.NIST256p, fastecdsa.curve.P256),
    "brainpoolP256r1": (ecdsa.BRAINPOOLP256r1, fastecdsa.curve.brainpoolP256r1),
    "secp256k1": (ecdsa.SECP256k1, fastecdsa.curve.secp256k1),
}


class Contestant(NamedTuple):
    name: str
    points: list[Any]
    multiply: Callable[[int, Any], Any]
    coordinates: Callable[[Any], tuple[int, int]] = lambda p: (p.x, p.y)


def contestants(name: str, points: list[Point], on_generator: bool) -> Iterator[Contestant]:
    """Ours in constant and in variable time, and then each peer with its fastest call."""
    pure, fast = CURVES[name]
    yield Contestant("constant", points, lambda k, p: k * p)
    yield Contestant("variable", points, lambda k, p: p.mul_vartime(k))
    theirs = [fast.G if on_generator else fastecdsa.point.Point(p.x, p.y, fast) for p in points]
    yield Contestant("fastecdsa", theirs, lambda k, p: p * k)
    jacobian = ecdsa.ellipticcurve.PointJacobi
    theirs = [pure.generator if on_generator else jacobian(pure.curve, p.x, p.y, 1, pure.order) for p in points]
    yield Contestant("ecdsa", theirs, lambda k, p: (p * k).scale(), lambda p: (p.x(), p.y()))
    if name == "secp256k1":
        key = coincurve.PublicKey
        yield Contestant(
            "coincurve",
            [key(p.to_bytes()) for p in points],
            (lambda k, _: key.from_valid_secret(k.to_bytes(32, "big")))
            if on_generator
            else (lambda k, p: p.multiply(k.to_bytes(32, "big"))),
            lambda p: p.point(),
        )


def rows() -> Iterator[list[object]]:
    for product in ("k·P", "k·G"):
        for name in CURVES:
            curve = Curve(name)
            scalars, points = inputs(curve, COUNT)
            field = list(contestants(name, points if product == "k·P" else [curve.generator] * COUNT, product == "k·G"))
            results = [[c.coordinates(p) for p in map(c.multiply, scalars, c.points)] for c in field]
            check(all(result == results[0] for result in results), f"{product} on {name}")
            constant, variable, *others = race([work(c, scalars) for c in field], 96, PER_ROUND)
            for peer, timing in zip(field[2:], others, strict=True):
                ratios = constant.against(timing), variable.against(timing)
                yield [f"{product}, {name}", peer.name, timing, constant, ratios[0], variable, ratios[1]]


def work(contestant: Contestant, scalars: list[int]) -> Work:
    _, points, multiply, _ = contestant
    return timed(lambda i: list(map(multiply, scalars[i : i + PER_ROUND], points[i : i + PER_ROUND])))


def run() -> None:
    table(["Product", "Peer", "Its µs", "`k * P` µs", "Ratio", "`mul_vartime` µs", "Ratio"], rows())
