"""The pickled form of curves, points, arrays, tables and keys: a call of `restore` with a version, a kind and fields.

Stored pickles name this module and that function, so both keep their names, and `restore` reads every version that was
ever written. It goes through the public constructors, which check what they are given.
"""

import functools
import json
from collections.abc import Callable
from typing import Any

from ._native import (
    BadKeyError,
    Curve,
    Error,
    FixedBase,
    Point,
    Points,
    PreparedPoints,
    PublicKey,
    Scalars,
    XdhPublicKey,
)

VERSION = 1

_READERS: dict[str, Callable[..., object]] = {
    "named curve": Curve,
    # Checking a curve takes milliseconds, and the copy that is kept keeps its generator's tables.
    "curve": functools.lru_cache(maxsize=16)(Curve.from_json),
    "point": Curve.point,
    "fixed base": FixedBase,
    "public key": PublicKey,
    "xdh public key": XdhPublicKey,
    "web key": PublicKey.decode,
    "xdh web key": XdhPublicKey.decode,
    "points": Points,
    "scalars": Scalars,
    "prepared points": Points.prepare,
}


def _has_limits(key: PublicKey | XdhPublicKey) -> bool:
    """Whether it came from a JSON Web Key that says what it is for, which the copy must keep to."""
    try:
        return not {"alg", "use", "key_ops"}.isdisjoint(json.loads(key.to_jwk()))
    except BadKeyError:
        return False


def _state(value: object) -> tuple[Any, ...]:
    match value:
        case Point():
            return "point", value.curve, value.x, value.y
        case Curve() if value.is_named:
            return "named curve", value.name
        case Curve():
            return "curve", value.to_json()
        case FixedBase():
            return "fixed base", value.point, value.method
        case PublicKey() if _has_limits(value):
            return "web key", value.to_jwk()
        case XdhPublicKey() if _has_limits(value):
            return "xdh web key", value.to_jwk()
        case PublicKey():
            return "public key", value.point
        case XdhPublicKey():
            return "xdh public key", value.function, value.to_bytes()
        case Points():
            return "points", value.curve, value.to_bytes()
        case Scalars():
            return "scalars", value.to_bytes(), value.width
        case PreparedPoints():
            return "prepared points", value.points, value.nbytes
    raise TypeError(f"cannot pickle {type(value).__name__}")


def reduce(value: object) -> tuple[Callable[..., object], tuple[Any, ...]]:
    """What `__reduce__` returns."""
    return restore, (VERSION, *_state(value))


def restore(version: int, kind: str, *fields: object) -> object:
    """The value that `reduce` took apart."""
    if version != VERSION or kind not in _READERS:
        raise Error(f"the pickle holds a {kind} of version {version}; this release reads version {VERSION}")
    return _READERS[kind](*fields)
