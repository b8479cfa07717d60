"""The core's points and signatures, beside the library's and those of schoolbook arithmetic."""

from itertools import product
from random import Random

from .. import reference
from ..affine import Point
from .device import Device, Status


def expect_verdict(device: Device, public: Point, digest: bytes, r: int, s: int) -> None:
    wanted = Status.OK if device.curve.verifies(public, digest, r, s) else Status.BAD_SIGNATURE
    device.expect(device.verify(public, digest, r, s), wanted, f"verifying {(r, s)} on {digest.hex()} by {public}")


def expect_signature(device: Device, key: int, digest: bytes, entropy: int) -> Point:
    """The nonce is the first two registers' worth of entropy, modulo n."""
    device.supply(device.split(entropy % (1 << device.bits)) + device.split(entropy >> device.bits))
    wanted = device.curve.sign(key, digest, entropy % device.curve.n)
    device.expect(device.sign(digest), wanted or Status.RETRY, f"signing {digest.hex()} with {key:#x}")
    return wanted


def check_products(device: Device, count: int, with_edges: bool) -> None:
    """Public and secret products of random points equal the library's."""
    curve, chance = device.curve, Random(1)
    n, largest = curve.n, 256**device.scalar_bytes - 1 & (1 << max(curve.p, curve.n).bit_length()) - 1
    # Some of these end in an addition of equal or opposite points, or go on from the identity.
    edges = [0, 1, n - 1, n, n + 2, 2, n - 2, n + 1, largest, 2 * 3 * 5 * 7, *range(n - 34, n - 2, 4), 30, 32]
    scalars = [chance.randrange(n) for _ in range(count)] + [k for k in edges if k <= largest][
        : None if with_edges else 5
    ]
    factors = [chance.randrange(1, n) for _ in scalars]
    argument = device.design.curve_argument()
    points = reference.products(argument, factors)
    products = reference.products(argument, [k * factor % n for k, factor in zip(scalars, factors, strict=True)])
    for k, point, wanted in zip(scalars, points, products, strict=True):
        device.expect(device.mul_vartime(k, point), wanted, f"the public {k:#x} times {point}")
        device.set_key(k)
        # With no blinding, a small key or one near n makes the last additions exceptional.
        device.supply([0] * 2 * device.words if k in edges else [])
        secret = wanted if 0 < k < n else Status.BAD_SCALAR
        device.expect(device.mul_key(point), secret, f"the secret {k:#x} times {point}")
    device.supply([])


def check_signatures(device: Device, count: int) -> None:
    curve, chance = device.curve, Random(2)
    for length in ([64, 20, 32, 0, 48, 66, 100] * count)[:count]:
        key, digest = chance.randrange(1, curve.n), chance.randbytes(length)
        public = curve.times(key, curve.generator)
        device.set_key(key)
        if signature := expect_signature(device, key, digest, chance.getrandbits(2 * device.bits)):
            expect_verdict(device, public, digest, *signature)
            expect_verdict(device, public, b"\xff" + digest, *signature)
    for r, s in [(0, 1), (1, 0), (curve.n, 1), (1, curve.n)]:
        expect_verdict(device, curve.generator, b"digest", r, s)
    expect_signature(device, key, b"digest", 0)

    # With the key 1 and a digest of r, the two halves of the sum are equal in every window; with −r they cancel.
    r = curve.times(5, curve.generator)[0] % curve.n
    for e in (r, curve.n - r):
        digest = (e << 8 * device.scalar_bytes - curve.n.bit_length()).to_bytes(device.scalar_bytes, "big")
        expect_verdict(device, curve.generator, digest, r, 2 * r * pow(5, -1, curve.n) % curve.n)


def check_every_product(device: Device, stride: int = 1) -> None:
    """Every scalar on every point of a tiny curve, or on one in `stride`."""
    curve = device.curve
    points = [curve.times(factor, curve.generator) for factor in range(1, curve.n, stride)]
    for k in range(1 << curve.n.bit_length()):
        device.set_key(k)
        for point in points:
            wanted = curve.times(k, point)
            device.expect(device.mul_vartime(k, point), wanted, f"the public {k} times {point}")
            secret = wanted if 0 < k < curve.n else Status.BAD_SCALAR
            device.expect(device.mul_key(point), secret, f"the secret {k} times {point}")


def check_every_point(device: Device) -> None:
    """Of all pairs up to p on a tiny curve, or all points on one less tiny, just the generator's multiples pass."""
    curve = device.curve
    group = {curve.times(k, curve.generator) for k in range(1, curve.n)}
    pairs = [pair for pair in product(range(curve.p + 1), repeat=2) if curve.p < 100 or curve.has(*pair)]
    for pair in pairs:
        device.expect(device.check_point(pair), Status.OK if pair in group else Status.BAD_POINT, f"checking {pair}")


def check_every_signature(device: Device, stride: int = 1) -> None:
    """For one key and digest on a tiny curve: every nonce, and every pair (r, s) or one in `stride`."""
    curve, key, digest = device.curve, 11, b"\x9c"
    device.set_key(key)
    signatures = {expect_signature(device, key, digest, nonce) for nonce in range(curve.n + 1)} - {None}
    for r, s in [*sorted(signatures), *list(product(range(curve.n + 1), repeat=2))[::stride]]:
        expect_verdict(device, curve.times(key, curve.generator), digest, r, s)
