"""Key files and failures read as in the command, and batches bounded in bytes. Nothing here is timed."""

import _thread
import base64
import itertools
import operator
import signal
import subprocess
import sys

import pytest
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat
from support import G, command

from polyradix import BadKeyError, Curve, InvalidSignatureError, PublicKey, SecretKey, verify_batch

SIGNER = ec.derive_private_key(5, ec.SECP256R1())
KEY, OTHER = PublicKey(5 * G), PublicKey(6 * G)


def sign(message, hash=hashes.SHA256):
    return SIGNER.sign(message, ec.ECDSA(hash()))


@pytest.mark.parametrize(
    "save",
    [
        lambda pem, der: pem.encode("utf-16"),
        lambda pem, der: pem.encode("utf-8-sig"),
        lambda pem, der: pem.replace("\n", "\\n"),
        lambda pem, der: der.hex(" "),
        lambda pem, der: base64.b64encode(der),
    ],
)
def test_a_saved_file_gives_the_same_key(save):
    pem, der = (
        SIGNER.private_bytes(form, PrivateFormat.PKCS8, NoEncryption()) for form in (Encoding.PEM, Encoding.DER)
    )
    assert SecretKey.decode(save(pem.decode(), der)).public_key() == KEY
    assert PublicKey.decode(save(KEY.to_pem(), KEY.to_der())) == KEY


def test_a_path_is_not_a_key():
    with pytest.raises(BadKeyError, match="name of a file"):
        PublicKey.decode("keys/public.pem")


def test_a_failure_says_what_the_command_says(tmp_path):
    files = {"key": (KEY.to_pem() + OTHER.to_pem()).encode(), "sig": sign(b"m", hashes.SHA384), "message": b"m"}
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    with pytest.raises(InvalidSignatureError, match="P-256.*sha256.*first of two") as raised:
        PublicKey.decode(files["key"]).prepared().verify(b"m", files["sig"])
    result = command("verify", "--key", "key", "--signature", "sig", "message", cwd=tmp_path)
    assert (result.returncode, result.stderr) == (1, f"error: {raised.value}\n")


@pytest.mark.parametrize("threads", [1, 2])
def test_long_and_short_messages_keep_their_order(threads):
    messages = [bytes(size) for size in (0, 17 << 20, 9, 15 << 20, 15 << 20, 15 << 20, 100_000)]
    rows = [(key, message, sign(message)) for message in messages for key in (KEY, OTHER)]
    assert verify_batch(rows, threads=threads) == [True, False] * len(messages)


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
@pytest.mark.parametrize(
    ("row", "count", "threads"),
    [
        ("key, b'm' * 100_000, signature", 10_000, 2),
        ("key, b'm' * 100_000, signature", 10_000, 64),
        ("key, b'm' * 10_000_000, signature", 40, 2),
        ("key.prepared(), b'm', signature", 2500, 2),
    ],
)
def test_a_batch_holds_few_of_its_rows(row, count, threads):
    program = f"""
from polyradix import Curve, PublicKey, verify_batch
key, signature = PublicKey(Curve("P-256").generator), bytes([1] * 64)
assert verify_batch((({row}) for _ in range({count})), threads={threads}) == [False] * {count}
print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
"""
    assert int(subprocess.check_output([sys.executable, "-c", program])) < 250 << 10


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize(("curve", "size", "most"), [("P-256", 1 << 20, 40), ("P-256", 64 << 20, 1), ("B-571", 0, 200)])
def test_ctrl_c_stops_a_batch_of_slow_rows_after_few(curve, size, most, threads):
    key = PublicKey(Curve(curve).generator)
    rest = itertools.repeat((key, bytes(size), bytes.fromhex("3006020101020101")), 5000)
    # No Python code runs in these iterators, so only the extension can notice the signal.
    rows = itertools.chain(filter(None, itertools.starmap(_thread.interrupt_main, [()])), rest)
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            verify_batch(rows, threads=threads)
    finally:
        signal.signal(signal.SIGINT, before)
    assert 0 < 5000 - operator.length_hint(rest) <= most
