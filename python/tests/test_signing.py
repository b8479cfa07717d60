"""Signing, key files and RFC 7748, against cryptography and python-ecdsa."""

import hashlib
import io
import json
import pickle

import ecdsa
import pytest
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

import polyradix
from polyradix import Curve, KeySet, PublicKey, SecretKey, XdhPublicKey, XdhSecretKey, sign_batch, verify_batch


def theirs(key):
    return serialization.load_pem_private_key(key.to_pem().encode(), None)


@pytest.mark.parametrize("name", ["P-256", "P-521", "secp256k1", "brainpoolP384r1"])
def test_ecdsa_is_that_of_rfc_6979(name):
    key = SecretKey.generate(Curve(name))
    other = ecdsa.SigningKey.from_der(key.to_der(), hashlib.sha384)
    # On secp256k1 the low s is the default.
    raw = ecdsa.util.sigencode_string_canonize if name == "secp256k1" else ecdsa.util.sigencode_string
    assert key.sign(b"pay", hash="sha384", encoding="raw") == other.sign_deterministic(b"pay", sigencode=raw)
    low = other.sign_deterministic(b"pay", sigencode=ecdsa.util.sigencode_der_canonize)
    assert key.sign(hashlib.sha384(b"pay").digest(), hash="sha384", is_digest=True, low_s=True) == low
    hedged = other.sign_deterministic(b"pay", sigencode=raw, extra_entropy=bytes(range(32)))
    assert key.sign(b"pay", hash="sha384", encoding="raw", entropy=bytes(range(32))) == hedged
    theirs(key).public_key().verify(key.sign(io.BytesIO(b"pay"), hedged=True), b"pay", ec.ECDSA(hashes.SHA256()))


@pytest.mark.parametrize("name", ["Ed25519", "Ed448"])
def test_eddsa_of_bytes_files_and_batches(name):
    key, long = SecretKey.generate(name), bytes(17 << 20)
    file = io.BytesIO(b"skipped" + long)
    file.seek(7)
    assert key.sign(file) == theirs(key).sign(long)
    messages = [str(i).encode() for i in range(1500)] + [long, b""]
    assert sign_batch(((key, message) for message in messages), threads=2) == list(map(theirs(key).sign, messages))
    assert SecretKey(key.curve, key.to_bytes()).public_key() == key.public_key()


def test_a_file_that_changes_is_not_signed():
    class Changing(io.BytesIO):
        def seek(self, offset):
            self.write(b"more")
            return super().seek(offset)

    with pytest.raises(polyradix.Error, match="changed"):
        SecretKey.generate("Ed25519").sign(Changing(b"pay"))


def test_recovery_finds_what_python_ecdsa_does():
    key = SecretKey.generate("secp256k1")
    signature = key.sign(b"pay", encoding="recoverable")
    found = ecdsa.VerifyingKey.from_public_key_recovery(signature[:64], b"pay", ecdsa.SECP256k1, hashlib.sha256)
    ours = [PublicKey.recover(key.curve, b"pay", signature[:64] + bytes([v])) for v in (0, 1)]
    assert {point.to_string("uncompressed") for point in found} == {each.point.to_bytes() for each in ours}
    assert ours[signature[64]] == key.public_key()
    even = PublicKey.from_x(key.curve, key.public_key().point.to_bytes(compressed=True)[1:])
    even.verify(b"pay", key.sign(b"pay", algorithm="BIP340"), algorithm="BIP340")


def test_rows_name_their_own_algorithms_under_a_set():
    algorithms = {"ES256": "P-256", "ES384": "P-384", "EdDSA": "Ed25519"}
    members = [json.loads(SecretKey.generate(curve).to_jwk(name)) for name, curve in algorithms.items()]
    private = KeySet(json.dumps({"keys": [*members, {"kty": "oct", "kid": "shared", "k": "AA"}]}))
    public = KeySet(private.to_json())
    assert public.ids == list(algorithms)
    rows = [(public.public_key(n), b"pay", private.secret_key(n).sign(b"pay", algorithm=n), n) for n in algorithms]
    assert verify_batch([*rows, (*rows[0][:3], "ES384"), (*rows[0][:3], "none")]) == [True] * 3 + [False] * 2
    assert verify_batch(rows, algorithm="ES256") == [True, False, False]
    with pytest.raises(polyradix.BadKeyError, match="'oct'"):
        private.public_key("shared")
    with pytest.raises(polyradix.SignatureError, match="at index 1: ES256 needs a key on P-256"):
        sign_batch([(private.secret_key(name), b"") for name in algorithms], algorithm="ES256")


@pytest.mark.parametrize("function", ["X25519", "X448"])
def test_xdh_agrees_with_cryptography(function):
    key, peers = XdhSecretKey.generate(function), [XdhSecretKey.generate(function) for _ in range(11)]
    expected = [theirs(peer).exchange(theirs(key).public_key()) for peer in peers]
    public = [pickle.loads(pickle.dumps(XdhPublicKey.decode(peer.public_key().to_jwk()))) for peer in peers]
    zero = XdhPublicKey(function, bytes(len(key.to_bytes())))
    assert XdhSecretKey.ecdh_batch((key, peer) for peer in [zero, *public]) == [None, *expected]
    assert XdhSecretKey.decode(key.to_der()).ecdh(public[0]) == expected[0]
    with pytest.raises(polyradix.BadKeyError, match="all zeros"):
        key.ecdh(zero)
    with pytest.raises(TypeError):
        pickle.dumps(key)
