"""PyJWT's algorithms ES256, ES384, ES512, ES256K and EdDSA on polyradix.

PyJWT must be installed; `cryptography` need not be.

>>> import jwt
>>> register()
>>> key = SecretKey.generate("P-256")
>>> jwt.decode(jwt.encode({"sub": "7"}, key, "ES256"), key.public_key(), ["ES256"])
{'sub': '7'}
"""

import contextlib
import functools
import hashlib
import json
from typing import Any

import jwt
from jwt.algorithms import Algorithm

from ._native import Error, PublicKey, SecretKey, SignatureError

__all__ = ["register"]

_CURVES = {
    "ES256": ["P-256"],
    "ES384": ["P-384"],
    "ES512": ["P-521"],
    "ES521": ["P-521"],
    "ES256K": ["secp256k1"],
    "EdDSA": ["Ed25519", "Ed448"],
}


# A verifier passes the same text for every token. No private key may come here, since it would be kept.
_public_key = functools.lru_cache(maxsize=256)(PublicKey.decode)


def _from_text(text: bytes) -> SecretKey | PublicKey:
    if b"PRIVATE KEY" not in text and text.lstrip().startswith((b"-----BEGIN ", b"ssh-", b"ecdsa-")):
        return _public_key(text)
    try:
        return SecretKey.decode(text)
    except Error:
        if b"PRIVATE KEY" in text:
            raise
        return PublicKey.decode(text)


def _converted(key: object) -> SecretKey | PublicKey:
    if isinstance(key, SecretKey | PublicKey):
        return key
    if isinstance(key, str | bytes):
        return _from_text(key.encode() if isinstance(key, str) else key)
    return SecretKey.from_cryptography(key) if hasattr(key, "private_bytes") else PublicKey.from_cryptography(key)


class _Algorithm(Algorithm):
    def __init__(self, name: str) -> None:
        self.curves = _CURVES[name]
        # ES521 is PyJWT's second name for ES512.
        self.name = name.replace("ES521", "ES512")
        if name != "EdDSA":
            # By this PyJWT computes OpenID Connect's at_hash.
            self.hash_alg = getattr(hashlib, f"sha{self.name[2:5]}")

    def prepare_key(self, key: object) -> SecretKey | PublicKey:
        try:
            prepared = _converted(key)
        except Error as error:
            raise jwt.InvalidKeyError(str(error)) from error
        if prepared.curve.name not in self.curves:
            wanted = " or ".join(self.curves)
            raise jwt.InvalidKeyError(f"{self.name} needs a key on {wanted}, and this one is on {prepared.curve.name}")
        return prepared

    def sign(self, msg: bytes, key: SecretKey | PublicKey) -> bytes:
        if not isinstance(key, SecretKey):
            raise jwt.InvalidKeyError("signing needs a private key")
        try:
            return key.sign(msg, algorithm=self.name)
        except Error as error:
            raise jwt.InvalidKeyError(str(error)) from error

    def verify(self, msg: bytes, key: SecretKey | PublicKey, sig: bytes) -> bool:
        try:
            (key.public_key() if isinstance(key, SecretKey) else key).verify(msg, sig, algorithm=self.name)
        except SignatureError:
            return False
        except Error as error:
            raise jwt.InvalidKeyError(str(error)) from error
        return True

    @staticmethod
    def to_jwk(key_obj: object, as_dict: bool = False) -> Any:
        text = _converted(key_obj).to_jwk()
        return json.loads(text) if as_dict else text

    @staticmethod
    def from_jwk(jwk: str | dict[str, Any]) -> SecretKey | PublicKey:
        try:
            return _converted(jwk if isinstance(jwk, str) else json.dumps(jwk))
        except Error as error:
            raise jwt.InvalidKeyError(str(error)) from error


def register(target: jwt.PyJWS | None = None) -> None:
    """Makes `jwt.encode` and `jwt.decode` use polyradix, or else the `PyJWS` object that is given.

    A key may then be one of polyradix, one of `cryptography`, or the contents of a key file.
    """
    registry: Any = jwt if target is None else target
    for name in _CURVES:
        with contextlib.suppress(KeyError):
            registry.unregister_algorithm(name)
        registry.register_algorithm(name, _Algorithm(name))
