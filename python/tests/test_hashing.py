"""Hashing to a curve and to a scalar, against the vectors of RFC 9380 and RFC 9497."""

import io

import pytest
from support import P256, TOY, vectors

from polyradix import Curve, CurveError, Error

SUITES = [(name, ending) for name in ("P-256", "P-384", "Ed25519", "Ed448", "BLS12-381") for ending in ("RO", "NU")]
GROUPS = [
    ("ristretto255-SHA512", "ristretto255", "little"),
    ("decaf448-SHAKE256", "decaf448", "little"),
    ("P256-SHA256", "P-256", "big"),
    ("P384-SHA384", "P-384", "big"),
    ("P521-SHA512", "P-521", "big"),
]


@pytest.mark.parametrize(("name", "ending"), [*SUITES, ("secp256k1", "RO")])
def test_the_vectors_of_rfc_9380(name, ending):
    curve = Curve(name)
    file = vectors("rfc9380/" + curve.hash_suite.replace(":", "_").replace("RO_", ending))
    function = curve.hash_to_curve if ending == "RO" else curve.encode_to_curve
    assert len(file["vectors"]) == 5
    for case in file["vectors"]:
        for form in (bytes, bytearray, io.BytesIO):
            p = function(form(case["msg"].encode()), file["dst"].encode())
            assert (p.x, p.y) == (int(case["P"]["x"], 16), int(case["P"]["y"], 16))


@pytest.mark.parametrize(("identifier", "name", "order"), GROUPS)
def test_the_oprf_of_rfc_9497(identifier, name, order):
    (suite,) = (s for s in vectors("rfc9497/allVectors") if (s["identifier"], s["mode"]) == (identifier, 0))
    curve, info = Curve(name), bytes.fromhex(suite["keyInfo"])
    seed = bytes.fromhex(suite["seed"]) + len(info).to_bytes(2, "big") + info + b"\0"
    tag = b"DeriveKeyPairOPRFV1-\0-" + identifier.encode()
    key = curve.hash_to_scalar(seed, tag)
    assert key.to_bytes(order).hex() == suite["skSm"] and key == curve.hash_to_scalar(io.BytesIO(seed), tag)
    case = suite["vectors"][0]
    point = curve.hash_to_curve(bytes.fromhex(case["Input"]), bytes.fromhex(suite["groupDST"]))
    blinded = curve.decode_residue(bytes.fromhex(case["Blind"]), order) * point
    assert blinded.to_bytes(compressed=True).hex() == case["BlindedElement"]
    assert (key * blinded).to_bytes(compressed=True).hex() == case["EvaluationElement"]


def test_bad_input_is_refused():
    closed = io.BytesIO()
    closed.close()
    for call, error, cause in [
        (lambda: P256.hash_to_curve(b"abc", b""), Error, "tag is empty"),
        (lambda: P256.hash_to_scalar(b"abc", b""), Error, "tag is empty"),
        (lambda: P256.hash_to_curve("abc", b"tag"), TypeError, "bytes or a binary file"),
        (lambda: P256.encode_to_curve(closed, b"tag"), ValueError, "closed file"),
        (lambda: Curve("K-233").hash_suite, CurveError, "binary"),
        (lambda: TOY.hash_to_curve(b"abc", b"tag"), CurveError, "cofactor"),
    ]:
        with pytest.raises(error, match=cause):
            call()
