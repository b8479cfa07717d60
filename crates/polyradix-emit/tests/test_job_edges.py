"""The jobs where they are most likely to go wrong: odd scalars, a tiny curve, awkward limbs, DER, and tight budgets."""

import hashlib
import itertools
import json
import random

import pytest
from command import command, emit, least_flash
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from device import Firmware
from emitted import IS_LONG, encoded, scalar
from fields import Field
from openssl import Key
from toolchain import REFERENCES
from units import BAD_PUBLIC_KEY, BAD_SIGNATURE, OK, SEC1_JOBS, Unit, flipped, gives, refuses

from polyradix import Curve


@pytest.mark.parametrize(
    ("name", "options", "method"),
    [
        ("P-256", "--max-ram 1000 --max-flash 9000", "mbnaf"),
        ("P-256", "--max-flash 3600", "binary"),
        ("secp256k1", "--max-flash 7000", "glv"),
        ("K-163", "--max-flash 9000", "wtnaf"),
    ],
)
def test_a_verification_with_short_equal_or_opposite_terms(tmp_path, name, options, method):
    """A signature is worked backwards from u·G + v·Q, so that the verifier meets just these scalars."""
    unit, curve = Unit(tmp_path, name, "host", f"--jobs verify {options}"), Curve(name)
    assert unit.report["functions"][0]["method"].startswith(method)
    n, g = curve.order, curve.generator
    numbers = [1, 2, 3, 45, 2**40, 3**60, n - 1, n - 2, n // 2, n // 3]
    for d, u, v in itertools.product([1, n - 1, 2], [0, *numbers[:2], *numbers[-4:]], numbers):
        r = ((g * (u + v * d)).x or 1) % n
        s = r * pow(v, -1, n) % n
        digest = scalar(curve, u * s % n << -n.bit_length() % 8)
        run = unit.verify(encoded(g * d), digest, scalar(curve, r) + scalar(curve, s))
        assert run.status == (OK if (u + v * d) % n else BAD_SIGNATURE), (d, u, v)


@pytest.mark.parametrize("is_least", [False, True])
def test_every_key_and_signature_of_a_tiny_curve(tmp_path, is_least):
    fields = {"form": "short-weierstrass", "field": {"p": 101}, "a": -3, "b": 5, "gx": 56, "gy": 4, "order": 53}
    path, jobs, curve = (
        tmp_path / "curve.json",
        "--jobs public-key,ecdh,sign,verify,decompress",
        Curve.from_json(json.dumps(fields)),
    )
    path.write_text(json.dumps(fields))
    unit = Unit(tmp_path, path, "host", jobs + f" --max-flash {least_flash(path, jobs)}" * is_least)
    points = [encoded(curve.generator * k) for k in range(53)]

    def holds(d, e, r, s):
        k = (e + r * d) * pow(s, -1, 53) % 53 if r and s else 0
        return k != 0 and points[k][0] % 53 == r

    for d in range(1, 53):
        assert gives(unit.public_key(bytes([d]))) == points[d]
        assert [gives(unit.ecdh(bytes([d]), q))[0] for q in points[1:]] == [points[d * k % 53][0] for k in range(1, 53)]
        assert all(holds(d, e, *gives(unit.sign(bytes([d]), bytes([4 * e])))) for e in range(0, 64, 7))
    for d, e, r, s in itertools.product(range(1, 53, 1 if IS_LONG else 17), [0, 7, 60], range(53), range(53)):
        assert (unit.verify(points[d], bytes([4 * e]), bytes([r, s])).status == OK) == holds(d, e, r, s)
    for bit, x in itertools.product([0, 1], range(256)):
        run = unit.writes("ec_decompress", "public_key", bytes([2 + bit, x]))
        expected = [q for q in points[1:] if (q[0], q[1] % 2) == (x, bit)]
        assert [gives(run)] == expected if expected else refuses(run, BAD_PUBLIC_KEY)


@pytest.mark.parametrize("name", ["Pallas", *["P-224", "P-521", "BLS12-381", "SM2", "B-163", "K-283"] * IS_LONG])
def test_the_emitted_test_passes_on_other_curves(tmp_path, name):
    """Pallas has a long square root, and BLS12-381 a large cofactor."""
    unit = Unit(tmp_path, name, "host", f"--jobs {SEC1_JOBS} --max-flash 20000")
    assert unit.machine.call("ec_test").status == 0


@pytest.mark.parametrize("target", ["cortex-m4", "cortex-m0", "rv32im"])
@pytest.mark.parametrize(
    ("name", "job", "last"), [("X25519", "ecdh", "times_a24"), ("Ed25519", "verify", "half")][: 1 + IS_LONG]
)
def test_the_folded_field_stays_below_twice_its_prime(tmp_path, name, job, last, target):
    report = emit(tmp_path, name, f"--target {target} --jobs {job}")
    assert len(Firmware(tmp_path, f"ec_{job}", ("ec.c",), REFERENCES[target]).image) <= report["flash"]
    field = Field(tmp_path / "ec.c", target, ["mul", "sqr", "add", "sub", last])
    rng, p = random.Random(1), 2**255 - 19

    def awkward():
        limbs = sum(rng.choice([0, 1, 2**31, 2**32 - 1, 2**32 - 19]) << 32 * i for i in range(8))
        return rng.choice([limbs, -limbs, rng.randrange(-40, 40), p + rng.randrange(-20, 20)]) % (2 * p)

    for a, b in [(2 * p - 1, 2 * p - 1), (0, 2 * p - 1), *((awkward(), awkward()) for _ in range(60))]:
        results = field.results(a, b)
        expected = [a * b, a * a, a + b, a - b, a * (121665 if last == "times_a24" else pow(2, -1, p))]
        assert max(results) < 2 * p and [x % p for x in results] == [x % p for x in expected], (a, b)


@pytest.mark.parametrize(("name", "hash_name"), [("P-256", "sha256"), ("P-521", "sha512"), ("P-192", "sha384")])
def test_der_has_one_form_and_the_hash_every_length(tmp_path, name, hash_name):
    unit, rng = Unit(tmp_path, name, "host", f"--jobs der,hash --hash {hash_name}"), random.Random(1)
    size = unit.bytes["private_key"]
    for r, s in (
        (rng.getrandbits(rng.choice([0, 8, 8 * size - 16, 8 * size]) or 1), rng.getrandbits(bits))
        for bits in range(8 * size + 1)
    ):
        raw, der = r.to_bytes(size) + s.to_bytes(size), encode_dss_signature(r, s)
        assert unit.to_der(raw) == der and gives(unit.from_der("signature", der)) == raw
        for other in [
            der[:-1],
            der + b"\0",
            b"",
            b"\x30\x81" + der[1:],
            *(flipped(der, rng.randrange(48)) for _ in range(4)),
        ]:
            run = unit.from_der("signature", other)
            assert refuses(run, BAD_SIGNATURE) or unit.to_der(run.output) == other
    for length in range(270):
        data, cut = rng.randbytes(length), rng.randint(0, length)
        state = unit.machine.call("ec_hash_start", b"\xee" * 200).output
        for part in data[:cut], data[cut:]:
            state = unit.machine.call("ec_hash_update", state, part, len(part)).output
        digest = unit.machine.call("ec_hash_finish", state, bytes(unit.bytes["hash"])).last
        assert digest == hashlib.new(hash_name, data).digest()


BUDGETS = [
    ("P-256", "cortex-m4", "public-key,sign,verify,ecdh", 2048, 12000),
    ("P-256", "cortex-m4", "verify", 800, 3072),
    ("secp256k1", "rv32im", "verify,ecdh", 1500, 14000),
    ("P-192", "cortex-m0", "verify,ecdh", 1200, 8000),
    ("P-256", "cortex-m0", "verify,ecdh", 2560, 16384),
]
# These leave no room for assembly.
BUDGETS += [("P-192", "rv32im", "verify", 4000, 6000)]
BUDGETS += [("P-256", "rv32im", "verify,ecdh", 4000, 10000), ("P-256", "cortex-m0", "verify", 4000, 3200)] * IS_LONG
BUDGETS += [
    (name, target, "public-key,sign,verify,ecdh", 4000, flash)
    for name in ["P-256", "P-384", "brainpoolP256r1", "K-233"] * IS_LONG
    for target in REFERENCES
    for flash in [16000, 40000]
]


@pytest.mark.parametrize(("name", "target", "jobs", "ram", "flash"), BUDGETS)
def test_the_jobs_keep_to_their_budget_and_their_prediction(tmp_path, name, target, jobs, ram, flash):
    unit, curve = Unit(tmp_path, name, target, f"--jobs {jobs} --max-ram {ram} --max-flash {flash}"), Curve(name)
    alone = Firmware(tmp_path, "ec_verify", ("ec.c",), REFERENCES[target])
    assert len(alone.image) <= unit.report["flash"] <= flash and unit.report["stack"] <= ram
    n, digest = curve.order, bytes(range(20))
    private, public = scalar(curve, n // 7), encoded(curve.generator * (n // 7))
    runs = {
        "ec_public_key": lambda: [unit.public_key(private)],
        "ec_ecdh": lambda: [unit.ecdh(private, public)],
        "ec_sign": lambda: [unit.sign(private, digest)],
        "ec_verify": lambda: [
            unit.verify(public, digest, scalar(curve, pow(3, i, n)) + scalar(curve, pow(5, i, n))) for i in (999, 1000)
        ],
    }
    for function in unit.report["functions"]:
        made = runs[function["function"]]()
        assert max(run.stack for run in made) <= unit.report["stack"]
        # The prediction for a signature leaves out its hashing.
        if function["function"] != "ec_sign":
            assert abs(function["instructions"] * len(made) / sum(run.instructions for run in made) - 1) < 0.07, (
                function
            )


@pytest.mark.parametrize(
    ("name", "target", "cycles"),
    [("P-256", "cortex-m4", 900_000), ("P-256", "cortex-m0", 4_400_000), ("X25519", "cortex-m0", 3_200_000)],
)
def test_an_agreement_takes_fewer_modelled_cycles_than_its_peer(tmp_path, name, target, cycles):
    unit, private = Unit(tmp_path, name, target, "--jobs ecdh"), bytes(range(32))
    run = unit.ecdh(private, private if name == "X25519" else encoded(Curve(name).generator))
    assert run.status == OK and run.cycles < cycles


def test_a_budget_that_nothing_fits_is_refused_with_the_least(tmp_path):
    least = least_flash("P-192", "--jobs sign,verify")
    options = ["emit", "--curve", "P-192", "--jobs", "sign,verify", "--output", tmp_path, "--max-flash"]
    assert [command(*options, budget).returncode for budget in (least - 1, least)] == [2, 0]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--curve X25519 --jobs sign", "X25519 has no job sign"),
        ("--curve X25519", "give --jobs"),
        ("--curve Ed25519 --jobs ecdh", "Ed25519 has no job ecdh"),
        ("--curve Ed25519 --jobs sign --hash sha256", "hashes with sha512"),
        ("--curve Ed448 --jobs sign", "Ed448 is none"),
        ("--curve ristretto255 --jobs sign", "ristretto255 is none"),
        ("--curve P-256 --jobs verify-fixed", "needs --key"),
        ("--curve P-256 --jobs verify --hash sha256", "--hash needs"),
        ("--curve P-256 --jobs verfy", "verify"),
        ("--curve P-256 --jobs sign --secret", "cannot be used with"),
        ("--curve P-384 --key {}", "P-256"),
    ],
)
def test_a_bad_request_writes_nothing(tmp_path, options, cause):
    words = options.format(Key("P-256", tmp_path / "key.pem").path).split()
    result = command("emit", "--output", tmp_path / "new", *words)
    assert result.returncode == 2 and cause in result.stderr and not (tmp_path / "new").exists()
