"""The same computation in fastecdsa, ecdsa and polyradix, and how to carry points and curves across. Needs both."""

import ecdsa
import fastecdsa.curve
import fastecdsa.point

from polyradix import Curve

a, b = 0xC0FFEE << 200, 0xBEEF << 220

old = a * fastecdsa.curve.P256.G + b * fastecdsa.curve.P256.G
pure = a * ecdsa.NIST256p.generator + b * ecdsa.NIST256p.generator
curve = Curve("P-256")
new = a * curve.generator + b * curve.generator

# Points cross as coordinates, or in a standard encoding.
assert curve.point(old.x, old.y) == new
assert fastecdsa.point.Point(new.x, new.y, fastecdsa.curve.P256) == old
assert curve.decode_point(pure.to_bytes("compressed")) == new
assert ecdsa.VerifyingKey.from_string(new.to_bytes(), ecdsa.NIST256p).pubkey.point == pure

# A curve that has no name here crosses as its parameters.
source = fastecdsa.curve.secp224k1
custom = Curve.weierstrass(source.p, source.a, source.b, generator=(source.G.x, source.G.y), order=source.q)
assert (a * custom.generator).x == (a * source.G).x

# A loop over public scalars becomes one call.
assert curve.mul_batch_vartime([a, b], new) == [a * new, b * new]
assert curve.sum_vartime([a, b], [curve.generator] * 2) == new
print("All three agree:", new)
