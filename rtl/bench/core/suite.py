"""The processor's benches. The quick form is a seeded subset of the long one."""

from dataclasses import replace
from functools import partial

from flow.design import Config
from flow.tools import each, print_table

from .. import reference
from . import arithmetic, bare, bus, emitting, experiment, faults, nist, secrets
from .designs import MERSENNE, TINY, WITH_COFACTOR
from .device import Design, Device

CYCLES_HEADER = ("Curve", "DSP blocks", "Secret k·P", "Public k·P", "Signing", "Verification")

QUICK_CURVES = [("P-256", 16), ("P-384", 16), ("secp256k1", 16), ("brainpoolP256r1", 4), ("secp160r1", 16)]
MORE_CURVES = [("P-256", 4), ("P-256", 8), ("P-256", 1), ("brainpoolP256r1", 16), ("P-192", 5), ("P-224", 16)]
MORE_CURVES += [("P-521", 16), ("P-521", 31), ("BLS12-381", 12)]

# The most cycles of a secret k·P on P-256, by DSP blocks.
BUDGETS = {16: 80_000, 4: 300_000}


def check_interface(device: Device, resets: int) -> None:
    for check in (secrets.check_randomisation, secrets.check_bad_points, secrets.check_key, secrets.check_wipe):
        check(device)
    for check in (bus.check_map, bus.check_long_numbers, bus.check_interrupt):
        check(device)
    bus.check_resets(device, resets)


def check_curve(long: bool, name: str, dsps: int) -> tuple[object, ...]:
    device = Device(Design(reference.curve(name), dsps))
    # The slow designs would take hours at the others' length.
    thorough = long and device.package.cycles < 400_000
    arithmetic.check_products(device, 20 if thorough else 1, with_edges=thorough)
    arithmetic.check_signatures(device, 7 if thorough else 1)
    public, verifying = secrets.check_cycles(device, 20 if thorough else 1)
    home = nist.vectors()
    vectors = nist.check(device, home, 1 if thorough else 100) if home and name in nist.CURVES else 0
    if thorough or (name, dsps) == ("P-256", 16):
        check_interface(device, 12 if long else 4)
    cycles = device.package.cycles
    if name == "P-256" and dsps in BUDGETS:
        device.expect(cycles <= BUDGETS[dsps] and verifying <= 1.3 * cycles, True, "keeping to the budget of cycles")
    if name == "secp160r1":
        experiment.measure(device, experiment.DEFAULT, 20)
    print(f"{device.design}: agrees with the library, and with {vectors} of NIST's vectors", flush=True)
    counts = (cycles, public, device.package.signing_cycles, verifying)
    return (name, device.package.dsps, *(f"{count:,}" for count in counts))


def check_tiny(long: bool) -> None:
    device = Device(TINY)
    arithmetic.check_every_point(device)
    arithmetic.check_every_product(device, 1 if long else 9)
    arithmetic.check_every_signature(device, 1 if long else 11)
    check_interface(device, 400 if long else 40)


def check_cofactor(long: bool) -> None:
    device = Device(WITH_COFACTOR)
    arithmetic.check_every_point(device)
    arithmetic.check_every_product(device, 5 if long else 100)
    arithmetic.check_signatures(device, 7)


def check_mersenne(design: Design) -> None:
    """This is also the control of the planted faults: without them, their checks pass."""
    device = Device(design)
    arithmetic.check_products(device, 50, with_edges=True)
    arithmetic.check_signatures(device, 7)
    secrets.check_cycles(device, 2)
    check_interface(device, 40)


def measure_recoding(config: Config) -> tuple[float, float, int, int]:
    device = experiment.build(config)
    secrets.check_wipe(device)
    return experiment.measure(device, config, 1000)


def check(long: bool) -> None:
    if not nist.vectors():
        print("skipped NIST's vectors: POLYRADIX_SHARED is not set")
    cycles = each(lambda curve: check_curve(long, *curve), QUICK_CURVES + (MORE_CURVES if long else []))
    checks = [partial(check_tiny, long), partial(check_cofactor, long), partial(check_mersenne, MERSENNE)]
    checks += [partial(bare.check, replace(MERSENNE, variant="icarus"), False), emitting.check_refusals]
    if long:
        checks += [partial(check_mersenne, replace(MERSENNE, dsps=1)), emitting.check_every_curve]
        checks += [partial(bare.check, replace(design, variant="yosys"), True) for design in (MERSENNE, WITH_COFACTOR)]
    planted = faults.FAULTS if long else faults.FAULTS[:3]
    each(lambda check: check(), checks + [fault.expect_caught for fault in planted])
    print(f"the core agrees on tiny curves and under Icarus, and {len(planted)} planted faults are caught")
    print_table("The core's cycles", CYCLES_HEADER, cycles)
    if long:
        results = each(measure_recoding, experiment.CONFIGS)
        print_table("Public products on secp160r1", experiment.HEADER, experiment.rows(results))
