"""Curves that are small enough to exhaust, as a user's own. PARI/GP counted their points."""

from ..affine import Curve
from .device import Design

# The least order that the core takes, and a prime above it, so that r is not always x.
TINY = Design(Curve("tiny", 43, 1, 5, (27, 8), 37), is_named=False)
# It has points of order 2 and 3, on which the recoder's multiples would fail.
WITH_COFACTOR = Design(Curve("cofactor-6", 599, 1, 52, (541, 297), 101, 6), dsps=1, is_named=False)
# A sparse prime with the shortest product, of two cycles.
MERSENNE = Design(Curve("mersenne", 2**31 - 1, 2**31 - 4, 21, (1297414636, 241604591), 2147487637), is_named=False)
