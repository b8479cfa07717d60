"""Recodings as values."""

from dataclasses import dataclass
from typing import SupportsIndex

from . import _native
from ._native import Curve


@dataclass(frozen=True, kw_only=True)
class Term:
    """digit · 2^two · 3^three · 5^five · 7^seven · τ^tau. In a τ-adic NAF the digit u stands for α_u."""

    digit: int
    two: int
    three: int
    five: int
    seven: int
    tau: int


@dataclass(frozen=True, kw_only=True)
class Recoding:
    """A scalar as a method writes it. The counts of operations leave out the table."""

    method: str
    """The SPEC, with `auto` resolved."""
    value: int
    """The integer that the terms add up to. On a curve, that is k modulo the number of points."""
    notation: str
    """As the method's paper prints it."""
    terms: tuple[Term, ...]
    """Most significant first."""
    doublings: int
    triplings: int
    quintuplings: int
    septuplings: int
    frobenius: int
    additions: int

    def __str__(self) -> str:
        return self.notation


def recode(k: SupportsIndex, method: str, *, curve: Curve | None = None) -> Recoding:
    """How `method`, a SPEC such as "mbnaf:bases=2+3", writes k. Its time reveals k.

    On a curve, k may be reduced and a comb is sized to the curve. Without one, a τ-adic method takes μ = −1.
    """
    spec, value, notation, raw, operations = _native.recode(k, method, curve)
    terms = tuple(Term(digit=digit, two=a, three=b, five=c, seven=d, tau=tau) for digit, (a, b, c, d), tau in raw)
    return Recoding(method=spec, value=value, notation=notation, terms=terms, **dict(operations))


# Pickles name a class by its module, and only the package's name is public.
Term.__module__ = Recoding.__module__ = "polyradix"
