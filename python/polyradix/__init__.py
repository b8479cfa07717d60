"""Elliptic-curve scalar multiplication, k·P, on standard curves and your own, by the method of your choice.

>>> G = Curve("P-256").generator
>>> 2 * G + G == G.mul_vartime(3)
True

Whatever ends in `_vartime` reveals its scalar through its timing. `k * P` runs in constant time, but Python's own ints
leak, so keep a secret in a `Residue`. Nothing has been audited.
"""

import importlib
from typing import TYPE_CHECKING

from ._lab import Chain, Cost, chain, cost, plan
from ._native import (
    BadKeyError,
    Curve,
    CurveError,
    CurveMismatchError,
    Error,
    FixedBase,
    InvalidSignatureError,
    KeySet,
    LengthMismatchError,
    LimitError,
    MethodError,
    Point,
    PointError,
    Points,
    PreparedPoints,
    PublicKey,
    Residue,
    Scalars,
    SecretKey,
    SignatureError,
    XdhPublicKey,
    XdhSecretKey,
    sign_batch,
    verify_batch,
)
from ._native import __version__ as __version__
from ._recoding import Recoding, Term, mul_terms_vartime, recode

__all__ = [
    "BadKeyError",
    "Chain",
    "Cost",
    "Curve",
    "CurveError",
    "CurveMismatchError",
    "Error",
    "FixedBase",
    "InvalidSignatureError",
    "KeySet",
    "LengthMismatchError",
    "LimitError",
    "MethodError",
    "Point",
    "PointError",
    "Points",
    "PreparedPoints",
    "PublicKey",
    "Recoding",
    "Residue",
    "Scalars",
    "SecretKey",
    "SignatureError",
    "Term",
    "XdhPublicKey",
    "XdhSecretKey",
    "chain",
    "cost",
    "mul_terms_vartime",
    "plan",
    "recode",
    "sign_batch",
    "verify_batch",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """`polyradix.jwt` is imported on first use, since it needs PyJWT."""
        if name != "jwt":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return importlib.import_module(".jwt", __name__)
