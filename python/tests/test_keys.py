import hashlib
import io

import ecdsa
import pytest
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec, ed448, ed25519
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat, PublicFormat
from hypothesis import given
from hypothesis import strategies as st

from polyradix import Curve, InvalidSignatureError, PublicKey, SecretKey, SignatureError, verify_batch

CURVES = {
    "P-256": ec.SECP256R1,
    "P-384": ec.SECP384R1,
    "P-521": ec.SECP521R1,
    "secp256k1": ec.SECP256K1,
    "brainpoolP256r1": ec.BrainpoolP256R1,
}
SHA256 = ec.ECDSA(hashes.SHA256())


def public(private, encoding=Encoding.DER):
    return private.public_key().public_bytes(encoding, PublicFormat.SubjectPublicKeyInfo)


@pytest.mark.parametrize("name", CURVES)
@given(
    st.data(),
    st.sampled_from([Encoding.PEM, Encoding.DER]),
    st.sampled_from([PrivateFormat.PKCS8, PrivateFormat.TraditionalOpenSSL]),
)
def test_keys_and_ecdh_agree_with_cryptography(name, data, encoding, form):
    curve = Curve(name)
    a, b = (data.draw(st.integers(1, curve.order - 1)) for _ in range(2))
    alice, bob = (ec.derive_private_key(k, CURVES[name]()) for k in (a, b))
    ours, peer = (
        SecretKey.decode(alice.private_bytes(encoding, form, NoEncryption())),
        PublicKey.decode(public(bob, encoding)),
    )
    assert ours.curve.name == peer.curve.name == name
    assert ours.ecdh(peer) == alice.exchange(ec.ECDH(), bob.public_key())
    assert ours.public_key().to_der() == public(alice)
    assert peer.to_pem() == public(bob, Encoding.PEM).decode()
    assert {peer} == {PublicKey(b * curve.generator), SecretKey(curve, b.to_bytes(66, "big")).public_key()}


@pytest.mark.parametrize("name", CURVES)
@given(st.integers(1, 2**250), st.binary(), st.sampled_from([hashes.SHA256(), hashes.SHA512(), hashes.SHA3_256()]))
def test_ecdsa_agrees_with_cryptography(name, secret, message, hash):
    signer = ec.derive_private_key(secret, CURVES[name]())
    key, signature = PublicKey.decode(public(signer, Encoding.PEM).decode()), signer.sign(message, ec.ECDSA(hash))
    assert key.verify(bytearray(message), memoryview(signature), hash=hash.name, encoding="der") is None
    key.verify(hashlib.new(hash.name.replace("-", "_"), message).digest(), signature, is_digest=True)
    with pytest.raises(InvalidSignatureError):
        key.verify(message + b"!", signature, hash=hash.name)
    with pytest.raises(SignatureError):
        key.verify(message, signature, hash=hash.name, encoding="raw")


@pytest.mark.parametrize(
    ("name", "kind", "size"), [("Ed25519", ed25519.Ed25519PrivateKey, 32), ("Ed448", ed448.Ed448PrivateKey, 57)]
)
@given(st.data(), st.binary())
def test_eddsa_agrees_with_cryptography(name, kind, size, data, message):
    seed = data.draw(st.binary(min_size=size, max_size=size))
    signer, key = kind.from_private_bytes(seed), SecretKey(Curve(name), seed).public_key()
    assert key.to_der() == public(signer)
    key.verify(message, signer.sign(message))
    for options in ({"context": b"other"}, {"prehash": True}):
        with pytest.raises(InvalidSignatureError):
            key.verify(message, signer.sign(message), **options)


def test_a_key_with_explicit_parameters_and_a_raw_signature_from_ecdsa():
    signer = ecdsa.SigningKey.from_secret_exponent(12345, ecdsa.BRAINPOOLP192r1, hashlib.sha256)
    key = PublicKey.decode(signer.verifying_key.to_pem(curve_parameters_encoding="explicit"))
    assert key.curve == Curve.decode(ecdsa.BRAINPOOLP192r1.to_pem("explicit"))
    key.prepared().verify(b"message", signer.sign_deterministic(b"message"), encoding="raw")


def test_cofactor_ecdh_on_a_binary_curve():
    curve = Curve("K-233")
    secret, peer = SecretKey(curve, b"\5"), PublicKey(7 * curve.generator)
    assert int.from_bytes(secret.ecdh(peer), "big") == curve.generator.mul_vartime(35).x
    assert int.from_bytes(secret.ecdh(peer, cofactor=True), "big") == curve.generator.mul_vartime(4 * 35).x
    assert repr(secret) == "<SecretKey on K-233>"


def test_a_long_message_as_bytes_and_as_a_file():
    signer, message = ec.derive_private_key(5, ec.SECP256R1()), bytes(range(251)) * 40_000
    key, signature = PublicKey.decode(public(signer)), signer.sign(message, SHA256)
    key.verify(message, signature)
    key.verify(io.BytesIO(message), signature)
    with pytest.raises(InvalidSignatureError):
        key.verify(io.BytesIO(message[:-1]), signature)
    closed = io.BytesIO()
    closed.close()
    with pytest.raises(ValueError, match="closed file"):
        key.verify(closed, signature)


@pytest.mark.parametrize("threads", [1, 2])
def test_a_batch_on_several_curves_finds_each_bad_signature(threads):
    signers = [ec.derive_private_key(9, kind()) for kind in (ec.SECP256R1, ec.BrainpoolP256R1)]
    good = [(PublicKey.decode(public(s)), b"m", s.sign(b"m", SHA256)) for s in signers]
    edwards = ed25519.Ed25519PrivateKey.from_private_bytes(bytes(32))
    good.append((PublicKey.decode(public(edwards)), b"m", edwards.sign(b"m")))
    items = good * 800
    for i in (0, 1024, 2399):
        items[i] = [items[i][0], b"other", items[i][2]]
    items[7] = (*items[7][:2], b"malformed")
    assert verify_batch(iter(items), threads=threads) == [i not in (0, 7, 1024, 2399) for i in range(2400)]
    assert verify_batch(good[:2], hash="sha384") == [False, False]
    assert verify_batch([]) == []
