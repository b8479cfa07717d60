"""A bare multiplication on an emulated device: its points, its traces, its memory and its instructions."""

import itertools
import json
import random

import pytest
from command import emit
from device import Firmware
from emitted import IS_LONG, answer, encoded, scalar
from fields import Field
from toolchain import REFERENCES

from polyradix import Curve

M4 = "--target cortex-m4"


def measure(folder, name, options, ks=None, traced=False):
    """The header's figures and a run for each scalar, which must be right and keep to those figures."""
    curve, rng, report = Curve(name), random.Random(1), emit(folder, name, options)
    firmware = Firmware(folder, report["function"])
    point = curve.generator * (1 if "--fixed-point" in options else 12345)
    ks = ks or [rng.randrange(curve.order) for _ in range(1 if report["constant_time"] else 3)]
    runs = [firmware.run(scalar(curve, k), encoded(point), len(encoded(point)), traced) for k in ks]
    assert [(run.status, run.output) for run in runs] == [answer(point, k) for k in ks]
    assert len(firmware.image) <= report["flash"] and max(run.stack for run in runs) <= report["stack"]
    return report, runs


def mean(runs):
    return sum(run.instructions for run in runs) / len(runs)


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("P-256", f"{M4} --method wnaf:w=4"),
        ("P-256", f"{M4} --secret --max-ram 800"),
        ("P-256", f"{M4} --method db-chain:digits=1+5"),
        ("P-256", f"{M4} --method mbns:bases=2+3+5+7,select=approx"),
        ("P-256", f"{M4} --fixed-point --method comb:w=5"),
        ("secp160r1", "--secret"),
        ("secp160r1", f"{M4} --method mbns:select=min2"),
        ("P-224", f"{M4} --max-ram 900"),
        ("P-384", f"{M4} --secret"),
        ("P-521", f"{M4} --secret --fixed-point"),
        ("secp256k1", f"{M4} --max-flash 9000"),
        ("brainpoolP256r1", f"{M4} --secret --max-ram 1200"),
        ("Ed25519", f"{M4} --secret"),
        ("Ed448", f"{M4} --fixed-point --max-flash 30000"),
        ("K-163", "--method wtnaf:w=4"),
        ("K-233", "--fixed-point --method tau-comb:w=6"),
        ("B-163", "--secret --fixed-point"),
    ],
)
def test_it_is_right_within_its_budget_and_near_its_prediction(tmp_path, name, options):
    report, runs = measure(tmp_path, name, options)
    assert abs(report["instructions"] / mean(runs) - 1) < 0.07
    words = options.split()
    for flag, key in [("--max-ram", "stack"), ("--max-flash", "flash")]:
        assert flag not in words or report[key] <= int(words[words.index(flag) + 1])


@pytest.mark.parametrize(("name", "options"), [("P-256", "--secret"), ("secp256k1", "--fixed-point"), ("Ed25519", "")])
def test_the_emitted_test_passes_on_the_device(tmp_path, name, options):
    function = emit(tmp_path, name, f"{M4} {options}")["function"]
    assert Firmware(tmp_path, f"{function}_test", ("ec_mul.c", "ec_mul_test.c")).run().status == 0


@pytest.mark.parametrize(
    ("name", "options", "is_constant"),
    [
        ("P-256", f"{M4} --secret", True),
        ("P-256", f"{M4} --secret --fixed-point", True),
        ("Ed25519", f"{M4} --secret --fixed-point", True),
        ("secp160r1", "--secret --fixed-point", True),
        ("K-163", "--secret --fixed-point", True),
        ("P-256", f"{M4} --fixed-point --method comb:w=6", False),
    ],
)
def test_a_secret_leaves_no_trace(tmp_path, name, options, is_constant):
    n = Curve(name).order
    report, runs = measure(tmp_path, name, options, [n // 3, 0, n - 2, n * 5 // 7], traced=True)
    assert report["constant_time"] == is_constant
    assert [run.trace == runs[0].trace for run in runs[1:]] == [is_constant] * 3


@pytest.mark.parametrize(
    ("options", "limit"), [("--max-flash 12000", 671_000), ("--fixed-point --max-flash 24000", 220_000)]
)
def test_a_secret_on_p256_takes_few_instructions(tmp_path, options, limit):
    report, runs = measure(tmp_path, "P-256", f"{M4} --secret --max-ram 2000 {options}")
    assert mean(runs) < limit and abs(report["instructions"] / mean(runs) - 1) < 0.07


def test_more_bases_save_instructions_where_there_is_no_table(tmp_path):
    ks = [pow(3, 999 + i, Curve("P-256").order) for i in range(12)]
    naf, multibase = (
        mean(measure(tmp_path, "P-256", f"{M4} --method {m}", ks)[1]) for m in ("naf", "mbnaf:bases=2+3+5")
    )
    assert multibase < 0.96 * naf


PRIMES = [
    "secp160r1",
    "P-224",
    "P-256",
    "secp256k1",
    "BN254",
    "brainpoolP384r1",
    "P-521",
    *["P-192", "P-384"] * IS_LONG,
]
# With so little room, a product goes by rows.
SHORT = [(name, "cortex-m0", "--max-flash 6500") for name in ["P-256", *["secp256k1"] * IS_LONG]]


@pytest.mark.parametrize(("name", "target", "budget"), [*itertools.product(PRIMES, REFERENCES, [""]), *SHORT])
def test_the_field_on_awkward_limbs(tmp_path, name, target, budget):
    emit(tmp_path, name, f"--target {target} --method naf {budget}")
    field = Field(tmp_path / "ec_mul.c", target, ["mul", "sqr", "add", "sub", "half", "invert"])
    p = int(json.loads(Curve(name).to_json())["field"]["p"], 0)
    words, radix, rng = field.words, 1 << 32 * field.words, random.Random(1)

    def awkward():
        limbs = sum(rng.choice([0, 1, 2**31, 2**32 - 1, 2**32 - 2]) << 32 * i for i in range(words))
        return rng.choice([limbs, limbs, -limbs, rng.randrange(-3, 3), p // 2 + rng.randrange(2)]) % p

    for a, b in [(p - 1, p - 1), *((awkward(), awkward()) for _ in range(60))]:
        inverse = radix**2 * pow(a, p - 2, p)
        expected = [a * b * pow(radix, -1, p), a * a * pow(radix, -1, p), a + b, a - b, a * pow(2, -1, p), inverse]
        assert field.results(a, b) == [x % p for x in expected], (a, b)
