"""`emit --target rtl` names the cause when it cannot serve, and overwrites nobody's own file."""

import json
from dataclasses import replace
from functools import partial

from flow.core import emit
from flow.tools import command, run

from ..affine import Curve
from ..faults import expect_failure
from ..streams import expect
from .designs import TINY


def check_every_curve() -> None:
    """Every named curve of the right form is scheduled, whatever the DSP blocks."""
    for curve in json.loads(run(command(), "curves", "--format", "json")):
        for dsps in (1, 4, 16, 64) if curve["form"] == "short-weierstrass" else ():
            taken = emit("every", curve["name"], dsps).dsps
            expect(0 < taken <= dsps, f"{curve['name']} takes {taken} of {dsps} DSP blocks")


def check_refusals() -> None:
    too_small = replace(TINY, curve=Curve("order-19", 17, 2, 2, (5, 1), 19)).curve_argument()
    cases = [
        ("Ed25519", 16, "Weierstrass"),
        ("K-163", 16, "prime field"),
        (too_small, 16, "above 32"),
        ("P-256", 0, "1 DSP"),
    ]
    for curve, dsps, cause in cases:
        expect_failure(f"{curve} on {dsps} DSP blocks", cause, partial(emit, "refused", curve, dsps))

    for name in ("files.f", "ec_core.sv"):
        home = emit("own", "secp160r1", 16).home
        again = partial(run, command(), "emit", "--curve", "P-256", "--target", "rtl", "--output", home)
        again()
        (home / name).write_text("my_top.sv\n")
        expect_failure(f"a user's {name}", "not made by polyradix", again)
        expect((home / name).read_text() == "my_top.sv\n", f"a user's {name} was overwritten")
