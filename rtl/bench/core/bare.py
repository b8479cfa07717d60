"""The bare core under Icarus, as written and as Yosys reads it."""

from flow.tools import run, yosys

from ..streams import expect
from .device import HERE, MUL_PUBLIC, MUL_SECRET, Design

READ, WRITE, COMMAND = range(3)
X, Y, SCALAR, KEY = 0, 1, 2, 6


def check(design: Design, through_yosys: bool) -> None:
    """A secret and a public product on a curve whose numbers fit one of the core's two words."""
    curve, package = design.curve, design.emit()
    sources, (x, y) = package.sources, curve.generator
    if through_yosys:
        sources = [package.home / "netlist.v"]
        script = f"opt; memory -nomap; opt_clean -purge; write_verilog -noattr {sources[0]}"
        yosys(package.sources, "ec_core", {}, script)

    dialogue = []
    for operand, value in {X: x, Y: y, KEY: 23, SCALAR: 29}.items():
        dialogue += [((WRITE, operand, 0, value), 0), ((WRITE, operand, 1, 0), 0)]
    for command, k in [(MUL_SECRET, 23), (MUL_PUBLIC, 23 * 29)]:
        x, y = curve.times(k, curve.generator)
        dialogue += [((COMMAND, command, 0, 0), 0), ((READ, X, 0, 0), x), ((READ, Y, 0, 0), y)]
    # The key, the registers above it and the words beyond an operand's last read as zero, and the last two stay so.
    dialogue += [((WRITE, X, 2, 1), 0), ((READ, KEY, 0, 0), 0), ((READ, 7, 0, 0), 0), ((READ, X, 2, 0), 0)]
    dialogue += [((READ, X, 0, 0), x)]

    requests, program = package.home / "requests.txt", package.home / "bare.vvp"
    requests.write_text("".join("{:x} {:x} {:x} {:x}\n".format(*request) for request, _ in dialogue))
    run("iverilog", "-g2012", "-s", "bare", "-o", program, *sources, HERE / "bare.sv")
    found = run("vvp", "-n", program, f"+requests={requests}").split()
    wanted = [f"{response:08x}" for _, response in dialogue]
    expect(found == wanted, f"{design} under Icarus responds with {found}, not {wanted}")
