"""Measures the recoder's area with Yosys for Virtex-5, and places and routes for iCE40 with nextpnr."""

import json
from collections.abc import Mapping

from .design import BUILD, PAPER_CONFIGS, SOURCES, TOP, Config
from .tools import each, folder, print_table, run, yosys
from .xilinx import xilinx

HOME = BUILD / "synth"
UNITS = [config for config in PAPER_CONFIGS if config.bits == 160 or config.select == "approx"]

# Chabrier and Tisserand's LUTs and flip-flops on an XC5VLX50T under ISE 12.4, by module and word width.
PAPER_AREA = {
    ("mbns_divisibility", 12): (81, 40),
    ("mbns_divisibility", 24): (152, 53),
    ("mbns_divider", 12): (171, 138),
    ("mbns_divider", 24): (448, 441),
}


def virtex5(name: str, top: str, parameters: Mapping[str, int]) -> tuple[int, int]:
    area = xilinx(folder(HOME) / f"{name}-xc5v.json", SOURCES, top, parameters, "-family xc5v -nobram -nodsp")
    return area.luts, area.flip_flops


def ice40(config: Config) -> tuple[int, int, str]:
    """Logic cells, block RAMs, and MHz from register to register after routing."""
    netlist, report = (folder(HOME) / f"{config}-ice40{suffix}.json" for suffix in ("", "-report"))
    yosys(SOURCES, TOP, config.parameters, f"synth_ice40 -top {TOP} -json {netlist}")
    run("nextpnr-ice40", "--hx8k", "--package", "ct256", "--seed", "1", "--json", netlist, "--report", report)
    result = json.loads(report.read_text())
    (clock,) = result["fmax"].values()
    cells, rams = (result["utilization"][kind]["used"] for kind in ("ICESTORM_LC", "ICESTORM_RAM"))
    return cells, rams, f"{clock['achieved']:.0f}"


def main() -> None:
    areas = each(lambda part: virtex5(f"{part[0]}-w{part[1]}", part[0], {"WORD": part[1]}), PAPER_AREA)
    rows = [(*part, *area, *paper) for (part, paper), area in zip(PAPER_AREA.items(), areas, strict=True)]
    counter = ("mbns_counter", "any", *virtex5("mbns_counter", "mbns_counter", {}), "", "")
    header = ("Module", "w", "LUTs", "Flip-flops", "Paper's LUTs", "Paper's flip-flops")
    print_table("Parts, on Virtex-5", header, [*rows, counter])

    units = each(lambda config: (config, *virtex5(str(config), TOP, config.parameters), *ice40(config)), UNITS)
    header = ("Unit", "Virtex-5 LUTs", "Flip-flops", "iCE40 logic cells", "Block RAMs", "MHz")
    print_table("Whole units", header, units)

    for module, word, luts, flip_flops, paper_luts, paper_flip_flops in rows:
        if luts >= paper_luts or flip_flops >= paper_flip_flops:
            raise SystemExit(f"{module} at w = {word} is not smaller than the paper's")


if __name__ == "__main__":
    main()
