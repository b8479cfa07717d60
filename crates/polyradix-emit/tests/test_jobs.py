"""The jobs on each target, against published vectors and OpenSSL.

POLYRADIX_LONG asks for every curve on every target, with every vector. Otherwise the host has all the vectors, and each
curve has the first of each kind on one core.
"""

import csv
import hashlib
import itertools
import json
import random

import pytest
import vectors
from emitted import IS_LONG
from openssl import CUSTOM, Key, curve_argument
from units import BAD_PRIVATE_KEY, BAD_PUBLIC_KEY, BAD_SIGNATURE, JOBS, OK, SEC1_JOBS, Unit, flipped, gives, refuses

from polyradix import Curve

CORES = ["cortex-m4", "cortex-m0", "rv32im"]
CURVES = ["P-256", "secp256k1", "brainpoolP256r1", "P-384", CUSTOM, "K-233", "Ed25519", "X25519"]
ON_CORES = [*zip(CURVES, itertools.cycle(CORES)), ("P-256", "cortex-m0"), ("X25519", "rv32im")]
CASES = [*((name, "host") for name in CURVES), *(itertools.product(CURVES, CORES) if IS_LONG else ON_CORES)]


class Case:
    def __init__(self, folder, name, target):
        self.name, self.is_full, self.key = name, IS_LONG or target == "host", Key(name, folder / "key.pem")
        options = f"--jobs {JOBS.get(name, SEC1_JOBS)}" + f" --key {self.key.path}" * (name != "X25519")
        self.unit = Unit(folder, curve_argument(name, folder), target, options)

    def some(self, records, count=1):
        assert records
        return records if self.is_full else records[:count]

    def scalar(self, number):
        return (int(number, 16) if isinstance(number, str) else number).to_bytes(self.unit.bytes["private_key"])

    def point(self, x, y):
        return b"".join(int(c, 16).to_bytes(self.unit.bytes["secret"]) for c in (x, y))


def on(*names):
    return pytest.mark.parametrize("case", [c for c in CASES if c[0] in names], indirect=True, ids="-".join)


@pytest.fixture
def case(request, cases):
    return cases(Case, *request.param)


NIST = on("P-256", "P-384", "K-233")
SEC1 = [name for name in CURVES if not name.endswith("25519")]


@on(*CURVES)
def test_a_fresh_key_agrees_with_openssl(case):
    unit, key, peer = case.unit, case.key, Key(case.name, case.unit.folder / "peer.pem")
    private = case.scalar(int.from_bytes(key.private))
    assert gives(unit.public_key(private)) == key.public == gives(unit.from_der("public_key", key.der))
    if case.name != "Ed25519":
        assert gives(unit.ecdh(private, peer.public)) == key.agree(peer)
    if case.name in SEC1:
        assert gives(unit.writes("ec_decompress", "public_key", key.compressed())) == key.public


@on(*SEC1, "Ed25519")
def test_fresh_signatures_agree_with_openssl(case):
    unit, key = case.unit, case.key
    for length in case.some([32, 1, 20, 64]):
        data = random.Random(length).randbytes(length)
        ours, theirs = gives(unit.sign(case.scalar(int.from_bytes(key.private)), data, bytes(32))), key.sign(data)
        key.check(data, ours if key.is_25519 else unit.to_der(ours))
        theirs = theirs if key.is_25519 else gives(unit.from_der("signature", theirs))
        assert unit.verify(key.public, data, theirs).status == unit.verify_fixed(data, theirs).status == OK
        assert unit.verify_fixed(flipped(data, 7), theirs).status == BAD_SIGNATURE


@pytest.mark.parametrize("case", [c for c in CASES if IS_LONG or c[1] == "host"], indirect=True, ids="-".join)
def test_the_emitted_test_passes(case):
    assert case.unit.machine.call("ec_test").status == 0


@NIST
def test_nist_verifications(case):
    records = vectors.records("nist-cavp/SigVer.rsp", case.name)
    for r in case.some(sorted(records, key=lambda r: r["Result"][0] != "P")):
        digest = hashlib.new(r["hash"].replace("-", ""), bytes.fromhex(r["Msg"])).digest()
        run = case.unit.verify(case.point(r["Qx"], r["Qy"]), digest, case.scalar(r["R"]) + case.scalar(r["S"]))
        assert (run.status == OK) == (r["Result"][0] == "P")


@NIST
def test_nist_keys_and_secrets(case):
    curve, unit = Curve(case.name), case.unit
    for r in case.some(vectors.records("nist-cavp/KeyPair.rsp", case.name)):
        assert gives(unit.public_key(case.scalar(r["d"]))) == case.point(r["Qx"], r["Qy"])
    for r in case.some(vectors.records("nist-cavp/KAS_ECC_CDH_PrimitiveTest.txt", case.name)):
        # These secrets have the cofactor in them.
        private = case.scalar(int(r["dIUT"], 16) * curve.cofactor % curve.order)
        assert int.from_bytes(gives(unit.ecdh(private, case.point(r["QCAVSx"], r["QCAVSy"])))) == int(r["ZIUT"], 16)
    records = vectors.records("nist-cavp/PKV.rsp", case.name)
    for r in (r for r in records if max(int(r["Qx"], 16), int(r["Qy"], 16)) < 256 ** unit.bytes["secret"]):
        run = unit.verify(case.point(r["Qx"], r["Qy"]), b"", bytes(unit.bytes["signature"]))
        assert run.status == (BAD_SIGNATURE if r["Result"][0] == "P" else BAD_PUBLIC_KEY)


@NIST
def test_the_nonces_of_rfc_6979(case):
    bits = 8 * case.unit.bytes["hash"]
    rows = csv.DictReader(vectors.text("rfc6979/ecdsa.csv").splitlines())
    for r in case.some([r for r in rows if (r["curve"], r["hash"]) == (case.name, f"SHA-{bits}")]):
        digest = hashlib.new(f"sha{bits}", r["message"].encode()).digest()
        assert gives(case.unit.sign(case.scalar(r["private_key"]), digest)) == case.scalar(r["r"]) + case.scalar(r["s"])


@on("brainpoolP256r1")
def test_the_exchange_of_rfc_7027(case):
    [r] = vectors.records("rfc/rfc7027-brainpool-ecdh.txt", case.name)
    assert gives(case.unit.public_key(case.scalar(r["dA"]))) == case.point(r["x_qA"], r["y_qA"])
    assert gives(case.unit.ecdh(case.scalar(r["dA"]), case.point(r["x_qB"], r["y_qB"]))).hex().upper() == r["x_Z"]


@on("Ed25519")
def test_the_signatures_of_rfc_8032(case):
    records = [r for r in json.loads(vectors.text("rfc/rfc8032-eddsa.json")) if r["algorithm"] == "Ed25519"]
    rows = [[r[field] for field in ("secret", "public", "message", "signature")] for r in records]
    rows += [line.split(":")[:4] for line in vectors.text("rfc/ed25519-sign-first128.input").splitlines()]
    for secret, public, message, signature in (map(bytes.fromhex, row) for row in case.some(rows, 5)):
        assert gives(case.unit.public_key(secret[:32])) == public
        assert gives(case.unit.sign(secret[:32], message)) == signature[:64]
        assert case.unit.verify(public, message, signature[:64]).status == OK


@on("X25519")
def test_the_function_of_rfc_7748(case):
    published = json.loads(vectors.text("rfc7748/x25519-x448.json"))["X25519"]
    for r in published["function"]:
        assert gives(case.unit.ecdh(bytes.fromhex(r["scalar"]), bytes.fromhex(r["u"]))).hex() == r["output"]
    exchange = published["diffie_hellman"]
    assert gives(case.unit.public_key(bytes.fromhex(exchange["bob_private"]))).hex() == exchange["bob_public"]
    k = u = bytes.fromhex(published["iterated"]["start"])
    count = 1000 if IS_LONG else 1
    for _ in range(count):
        k, u = gives(case.unit.ecdh(k, u)), k
    assert k.hex() == published["iterated"][str(count)]


@on("P-256", "secp256k1", "K-233")
def test_bad_input_gets_its_code_and_zeros(case):
    unit, key, n, digest = case.unit, case.key, Curve(case.name).order, bytes(range(32))
    for bad in map(case.scalar, [0, n, 256 ** unit.bytes["private_key"] - 1]):
        assert all(
            refuses(run, BAD_PRIVATE_KEY)
            for run in [unit.public_key(bad), unit.ecdh(bad, key.public), unit.sign(bad, digest)]
        )
    one = case.scalar(1)
    # On K-233 the last is on the curve, and has the order 2.
    for bad in [bytes(len(key.public)), flipped(key.public, 9), b"\xff" * len(key.public), case.point("0", "1")]:
        assert refuses(unit.ecdh(one, bad), BAD_PUBLIC_KEY)
        assert unit.verify(bad, digest, one + one).status == BAD_PUBLIC_KEY
    for r, s in [(0, 1), (1, 0), (0, 0), (n, 1), (1, n)]:
        signature = case.scalar(r) + case.scalar(s)
        assert unit.verify(key.public, digest, signature).status == BAD_SIGNATURE
        assert unit.verify_fixed(digest, signature).status == BAD_SIGNATURE
    x = key.compressed()[1:]
    for bad in [b"\4" + x, b"\0" + x, b"\2" + b"\xff" * len(x)]:
        assert refuses(unit.writes("ec_decompress", "public_key", bad), BAD_PUBLIC_KEY)
    for bad in [b"", key.der[:-1], key.der + b"\0", flipped(key.der, 100)]:
        assert refuses(unit.from_der("public_key", bad), BAD_PUBLIC_KEY)


P25519 = 2**255 - 19


@on("Ed25519")
def test_ed25519_refuses_weak_keys_and_a_second_s(case):
    unit, key, identity = case.unit, case.key, (1).to_bytes(32, "little")
    signature = key.sign(b"boot")
    s = int.from_bytes(signature[32:], "little") + Curve("Ed25519").order
    assert unit.verify(key.public, b"boot", signature[:32] + s.to_bytes(32, "little")).status == BAD_SIGNATURE
    assert unit.verify(key.public, b"boot", flipped(signature, 255)).status == BAD_SIGNATURE
    # The orders 1, 2, 4 and 8; a y of no point; and a second encoding of the point with y = 3.
    eight = 0x7A03AC9277FDC74EC6CC392CFA53202A0F67100D760B3CBA4FD84D3D706A17C7
    for y in [1, P25519 - 1, 0, eight, 2, P25519 + 3]:
        assert unit.verify(y.to_bytes(32, "little"), b"", identity + bytes(32)).status == BAD_PUBLIC_KEY
    assert unit.verify((3).to_bytes(32, "little"), b"", identity + bytes(32)).status == BAD_SIGNATURE


@on("X25519")
def test_x25519_refuses_a_secret_of_zeros_and_reduces_a_peer(case):
    def agree(u):
        return case.unit.ecdh(case.key.private, u.to_bytes(32, "little"))

    assert all(refuses(agree(u), BAD_PUBLIC_KEY) for u in case.some([P25519 + 1, 0, 1, P25519 - 1, P25519]))
    assert gives(agree(2**255 + P25519 + 9)) == case.key.public
