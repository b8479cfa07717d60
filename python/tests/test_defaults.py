"""The defaults that keep verdicts right and keys secret hold in Python as in the command."""

import hashlib
import json
import pickle
import subprocess
import sys

import pytest

from polyradix import BadKeyError, Curve, InvalidSignatureError, PublicKey, SecretKey, SignatureError, verify_batch


def test_a_digest_is_the_bytes_of_a_hash():
    key = SecretKey.generate("P-256")
    for false in hashlib.sha256(b"pay").hexdigest().encode(), bytes(range(100)):
        with pytest.raises(SignatureError, match="digest"):
            key.sign(false, is_digest=True)


def test_a_key_file_does_not_choose_its_curve():
    p256 = Curve("P-256")
    twice = 2 * p256.generator
    other = Curve.weierstrass(**p256.parameters, generator=(twice.x, twice.y), order=p256.order)
    assert other != p256
    assert other.generator - p256.generator == p256.generator
    pem = SecretKey.generate(other).public_key().to_pem()
    for options in {}, {"curve": p256}:
        with pytest.raises(BadKeyError, match="curve"):
            PublicKey.decode(pem, **options)
    assert PublicKey.decode(pem, curve=other) == PublicKey.decode(pem, any_curve=True)


def test_a_web_key_keeps_its_limits_through_a_pickle():
    free = SecretKey.generate("P-384")
    public = json.loads(free.public_key().to_jwk())
    signature, weaker = free.sign(b"pay", algorithm="ES384"), free.sign(b"pay")
    key = pickle.loads(pickle.dumps(PublicKey.decode(json.dumps(public | {"alg": "ES384"}))))
    assert verify_batch([(key, b"pay", signature), (key, b"pay", weaker)]) == [True, False]
    key = pickle.loads(pickle.dumps(PublicKey.decode(json.dumps(public | {"use": "enc"}))))
    with pytest.raises(BadKeyError, match="its use is 'enc'"):
        key.verify(b"pay", signature, algorithm="ES384")


def test_an_sm2_key_implies_its_own_signature():
    key = SecretKey.generate("SM2")
    assert key.sign(b"pay") == key.sign(b"pay", hash="sm3", context=b"1234567812345678")
    with pytest.raises(InvalidSignatureError, match="holds with an empty identifier"):
        key.public_key().verify(b"pay", key.sign(b"pay", algorithm="SM2", context=b""))


LOADER = """
import sys, polyradix
data = bytearray(4096)
view = memoryview(data)[: sys.stdin.buffer.raw.readinto(data)]
key = polyradix.SecretKey.decode(view)
key.sign(b"pay")
kept = bytes(view) if sys.argv[1] == "keep" else None
data[:] = bytes(4096)
del key
print(flush=True)
sys.stdin.read()
"""


@pytest.mark.skipif(sys.platform != "linux", reason="it reads another process's memory")
@pytest.mark.parametrize("mode", ["wipe", "keep"])
def test_no_copy_of_a_key_file_stays_in_memory(mode):
    pem = SecretKey.generate("P-256").to_pem().encode()
    with subprocess.Popen([sys.executable, "-c", LOADER, mode], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
        child.stdin.write(pem)
        child.stdin.flush()
        child.stdout.readline()
        found = False
        with open(f"/proc/{child.pid}/maps") as maps, open(f"/proc/{child.pid}/mem", "rb") as memory:
            for line in (line for line in maps if " rw" in line):
                start, end = (int(bound, 16) for bound in line.split()[0].split("-"))
                memory.seek(start)
                found |= pem[94:118] in memory.read(end - start)
    assert found == (mode == "keep")
