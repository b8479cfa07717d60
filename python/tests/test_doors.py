"""PyJWT and `cryptography`, in both directions."""

import subprocess
import sys

import jwt
import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec, ed448, ed25519, rsa, x25519
from cryptography.hazmat.primitives.serialization import BestAvailableEncryption, Encoding, PrivateFormat

import polyradix as px

KEYS = [
    ("ES256", ec.generate_private_key(ec.SECP256R1())),
    ("ES384", ec.generate_private_key(ec.SECP384R1())),
    ("ES512", ec.generate_private_key(ec.SECP521R1())),
    ("ES256K", ec.generate_private_key(ec.SECP256K1())),
    ("EdDSA", ed25519.Ed25519PrivateKey.generate()),
    ("EdDSA", ed448.Ed448PrivateKey.generate()),
]
THEIRS = jwt.PyJWS()
OURS = jwt.PyJWS()
px.jwt.register(OURS)


@pytest.mark.parametrize("algorithm, theirs", KEYS)
def test_tokens_cross(algorithm, theirs):
    ours, token = px.SecretKey.from_cryptography(theirs), THEIRS.encode(b"pay 10", theirs, algorithm)
    for key in [ours, theirs, ours.to_pem(), ours.to_pem().encode()]:
        assert THEIRS.decode(OURS.encode(b"pay 10", key, algorithm), theirs.public_key(), [algorithm]) == b"pay 10"
    rules = OURS.get_algorithm_by_name(algorithm)
    web_key = THEIRS.get_algorithm_by_name(algorithm).to_jwk(theirs.public_key(), as_dict=True)
    assert rules.to_jwk(ours.public_key(), as_dict=True) == web_key
    for key in [ours.public_key(), theirs.public_key(), ours.public_key().to_pem(), rules.from_jwk(web_key), ours]:
        assert OURS.decode(token, key, [algorithm]) == b"pay 10"
        for forged in [token.replace("cGF5IDEw", "cGF5IDkw"), token.rsplit(".", 1)[0] + ".AAAA"]:
            with pytest.raises(jwt.InvalidSignatureError):
                OURS.decode(forged, key, [algorithm])
    digest = rules.compute_hash_digest(b"x") if algorithm != "EdDSA" else None
    assert digest is None or digest == THEIRS.get_algorithm_by_name(algorithm).compute_hash_digest(b"x")


def test_a_wrong_key_is_an_error_of_pyjwt():
    key = px.SecretKey.generate("P-384")
    for wrong, cause in [(key, "needs a key on P-256"), ("secret", "neither PEM nor DER")]:
        with pytest.raises(jwt.InvalidKeyError, match=cause):
            OURS.encode(b"", wrong, "ES256")
    with pytest.raises(jwt.InvalidKeyError, match="private key"):
        OURS.encode(b"", key.public_key(), "ES384")


def test_neither_package_is_a_dependency():
    program = """
import sys
sys.modules["cryptography"] = None
import polyradix
assert "jwt" not in sys.modules
import jwt
polyradix.jwt.register()
key = polyradix.SecretKey.generate("Ed25519")
assert jwt.decode(jwt.encode({"sub": "7"}, key, "EdDSA"), key.public_key().to_pem(), ["EdDSA"]) == {"sub": "7"}
"""
    subprocess.run([sys.executable, "-c", program], check=True)


def test_keys_convert():
    for _, theirs in KEYS:
        ours = px.SecretKey.from_cryptography(theirs)
        assert ours.to_cryptography().public_key() == ours.public_key().to_cryptography() == theirs.public_key()
        assert px.PublicKey.from_cryptography(theirs.public_key()) == ours.public_key()
    ours, peer = px.XdhSecretKey.generate("X25519"), x25519.X25519PrivateKey.generate()
    shared = ours.ecdh(px.XdhPublicKey.from_cryptography(peer.public_key()))
    assert shared == peer.exchange(ours.public_key().to_cryptography())
    their_half = px.XdhSecretKey.from_cryptography(peer).public_key().to_cryptography()
    assert shared == ours.to_cryptography().exchange(their_half)
    with pytest.raises(TypeError, match="a private key of cryptography"):
        px.SecretKey.from_cryptography(peer.public_key())
    with pytest.raises(px.BadKeyError, match="RSA"):
        px.SecretKey.from_cryptography(rsa.generate_private_key(65537, 1024))


def test_encrypted_keys_cross():
    theirs = KEYS[0][1]
    ours = px.SecretKey.from_cryptography(theirs)
    for form in [PrivateFormat.PKCS8, PrivateFormat.TraditionalOpenSSL, PrivateFormat.OpenSSH]:
        file = theirs.private_bytes(Encoding.PEM, form, BestAvailableEncryption("öffne".encode()))
        assert px.SecretKey.decode(file, passphrase="öffne").to_bytes() == ours.to_bytes()
        with pytest.raises(px.BadKeyError, match="passphrase is wrong"):
            px.SecretKey.decode(file, passphrase=b"shut")
        with pytest.raises(px.BadKeyError, match="passphrase="):
            px.SecretKey.decode(file)
    for load, file in [
        (serialization.load_pem_private_key, ours.to_pem(passphrase="open").encode()),
        (serialization.load_der_private_key, ours.to_der(passphrase=b"open")),
        (serialization.load_ssh_private_key, ours.to_openssh(passphrase="open").encode()),
    ]:
        assert load(file, b"open").private_numbers() == theirs.private_numbers()
    assert serialization.load_ssh_public_key(ours.public_key().to_openssh("me").encode()) == theirs.public_key()
