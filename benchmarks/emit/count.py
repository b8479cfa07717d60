"""Instructions against memory for the methods that `emit` writes."""

import random
import sys
from dataclasses import dataclass
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

from command import emit
from device import Firmware
from matplotlib import pyplot

from polyradix import Curve

SCALARS = 24
M4 = "--target cortex-m4"
TABLE = [
    ("P-256", f"{M4} --secret --max-ram 2000 --max-flash 12000"),
    ("P-256", f"{M4} --secret --fixed-point --max-ram 2000 --max-flash 24000"),
    ("P-256", f"{M4} --secret --fixed-point --max-flash 7000"),
    ("P-256", f"{M4} --secret --max-ram 800"),
    ("P-256", f"{M4} --max-ram 2000"),
    ("P-256", f"{M4} --method naf"),
    ("P-256", f"{M4} --method mbnaf:bases=2+3+5"),
    ("P-256", "--secret --max-ram 2000"),
    ("secp256k1", f"{M4} --secret --max-ram 2000"),
    ("Ed25519", f"{M4} --secret --max-ram 2000"),
    ("K-233", "--max-ram 2000"),
    ("K-233", "--fixed-point --max-flash 24000"),
]
# For each panel, each family with the SPECs that it is drawn through.
PANELS = {
    ("P-256", False): {
        "NAF and window NAF": ["naf", *(f"frac-wnaf:m={m}" for m in (3, 7, 15))],
        "Multibase NAF (Longa and Gebotys)": [f"mbnaf:bases=2+3+5,m={m}" for m in (1, 3, 7, 15)],
        "Double-base chain (Bernstein et al.)": [f"db-chain:digits={digits}" for digits in ("1", "1+5", "1+5+7")],
        "On the fly (Chabrier and Tisserand)": ["mbns:bases=2+3+5,select=approx"],
        "Regular window, constant time": [f"regular:w={w}" for w in (2, 3, 4, 5)],
    },
    ("P-256", True): {
        "Comb (Lim and Lee)": [f"comb:w={w}" for w in (3, 4, 5, 6, 7, 8)],
        "Regular comb, constant time": [f"regular-comb:w={w},tables={t}" for w, t in ((4, 1), (5, 2), (5, 4), (5, 13))],
    },
    ("K-233", False): {
        "NAF and window NAF": ["naf", "wnaf:w=4"],
        "TNAF and window TNAF (Solinas)": [f"wtnaf:w={w}" for w in (2, 3, 4, 5, 6)],
        "Regular window, constant time": [f"regular:w={w}" for w in (3, 4)],
    },
    ("K-233", True): {
        "Comb (Lim and Lee)": [f"comb:w={w}" for w in (4, 6, 8)],
        "τ-comb (Hanser and Wagner)": [f"tau-comb:w={w}" for w in (3, 4, 5, 6, 7, 8)],
        "TNAF and window TNAF (Solinas)": [f"wtnaf:w={w}" for w in (4, 6, 8)],
    },
}


@dataclass
class Count:
    method: str
    predicted: int
    instructions: float
    flash: int
    stack: int


def count(name: str, options: str) -> Count:
    """The mean over seeded scalars, each of whose products is checked."""
    curve, rng = Curve(name), random.Random(1)
    assert curve.order is not None
    length, g = (curve.field_bits + 7) // 8, curve.generator
    with TemporaryDirectory() as folder:
        report = emit(Path(folder), name, options)
        firmware = Firmware(Path(folder), report["function"])
    runs = []
    for _ in range(1 if report["constant_time"] else SCALARS):
        k = rng.randrange(1, curve.order)
        point, product = (b"".join((c or 0).to_bytes(length) for c in (p.x, p.y)) for p in (g, k * g))
        runs.append(firmware.run(k.to_bytes((curve.order.bit_length() + 7) // 8), point, 2 * length))
        assert runs[-1].output == product
    instructions, stack = mean(run.instructions for run in runs), max(run.stack for run in runs)
    return Count(report["method"], report["instructions"], instructions, len(firmware.image), stack)


def draw(path: str) -> None:
    pyplot.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "polyradix", "font.size": 9})
    figure, panels = pyplot.subplots(2, 2, figsize=(10, 7.5), layout="constrained")
    for panel, ((name, is_fixed), families) in zip(panels.flat, PANELS.items(), strict=True):
        for (family, specs), marker in zip(families.items(), "osD^v", strict=False):
            counts = [count(name, f"{M4} {'--fixed-point' * is_fixed} --method {spec}") for spec in specs]
            memory = [c.flash if is_fixed else c.stack for c in counts]
            panel.plot(memory, [c.instructions / 1000 for c in counts], marker=marker, label=family)
        panel.set(title=f"{name}, {'k·G' if is_fixed else 'k·P'}", ylabel="thousands of instructions")
        panel.set(xlabel=f"bytes of {'flash' if is_fixed else 'stack'}")
        panel.legend(frameon=False)
    figure.savefig(path, metadata={"Date": None, "Creator": None})


if __name__ == "__main__":
    print("| Curve | Options | Method | Instructions | Predicted | Flash | Stack |\n|---|---|---|---|---|---|---|")
    for name, options in TABLE:
        c = count(name, options)
        error = f"{c.predicted / c.instructions - 1:+.1%}"
        print(f"| {name} | `{options}` | `{c.method}` | {c.instructions:,.0f} | {error} | {c.flash:,} | {c.stack:,} |")
    draw(sys.argv[1])
