"""The experiment of Chabrier and Tisserand on the whole core: random 160-bit scalars by each selection, and by NAF."""

from random import Random

from flow.design import BASES, Config

from .. import reference
from .device import Design, Device

HEADER = ("Recoding", "Mean cycles", "Beside NAF", "Additions", "Stall cycles in all", "Scalars that stall")

# With 2 as the only base, the digit that leaves less is that of the non-adjacent form.
NAF = Config(160, 12, "min", (2,))
DEFAULT = Config(160, 12, "approx")
CONFIGS = [NAF, *(Config(160, 12, select) for select in ("unsigned", "approx", "min", "rnd"))]
CONFIGS += [Config(160, 12, "approx", BASES[:count]) for count in (2, 3)]


def build(config: Config) -> Device:
    parameters = {name: config.parameters[name] for name in ("ODD_BASES", "SELECT")}
    return Device(Design(reference.curve("secp160r1"), variant=str(config), parameters=parameters))


def measure(device: Device, config: Config, count: int) -> tuple[float, float, int, int]:
    """The mean cycles and additions, the stalls, and the scalars that have any. Only trial divisions may stall."""
    chance, runs = Random(6), []
    scalars = [chance.getrandbits(160) for _ in range(count)]
    device.configure(stalling=False)
    for k, wanted in zip(scalars, reference.products("secp160r1", scalars), strict=True):
        device.expect(device.mul_vartime(k, device.curve.generator), wanted, f"{k:#x} times the generator")
        runs.append(device.probes())
        if config == NAF:
            device.expect(runs[-1].additions, (3 * k ^ k).bit_count(), f"counting the digits of {k:#x}")
    device.configure()
    stalls = [run.stalls for run in runs if run.stalls]
    if config.select != "min":
        device.expect(stalls, [], "counting stalls")
    cycles, additions = sum(run.cycles for run in runs), sum(run.additions for run in runs)
    return cycles / count, additions / count, sum(stalls), len(stalls)


def rows(results: list[tuple[float, float, int, int]]) -> list[tuple[object, ...]]:
    names = ["NAF", *(f"{config.select}, bases {' '.join(map(str, config.bases))}" for config in CONFIGS[1:])]
    return [
        (name, f"{cycles:,.0f}", f"{cycles / results[0][0]:.3f}", f"{additions:.1f}", stalls, scalars)
        for name, (cycles, additions, stalls, scalars) in zip(names, results, strict=True)
    ]
