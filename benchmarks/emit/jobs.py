"""The jobs that `emit` writes, beside their peers. All are built, run, checked and counted in the same way."""

import json
import random
import subprocess
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

from command import emit
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec, ed25519, utils, x25519
from device import Firmware, Run
from toolchain import REFERENCES, Build

PEERS = Path(__file__).with_name("peers")
# Verification takes variable time, so its count is a mean.
SIGNATURES = 12
# ECDSA's hashing and the derivation of its nonce are left out, since P256-Cortex-M4 leaves them to its caller.
HASHING = "compress ec_hash_start ec_hash_update ec_hash_finish hmac reseed seed_nonces draw_nonce".split()
HASHING += ["ROUND_CONSTANTS", "FIRST_CHAIN"]
ECDSA = ec.ECDSA(utils.Prehashed(hashes.SHA256()), deterministic_signing=True)
CURVES = {"P-256": ec.SECP256R1(), "secp256k1": ec.SECP256K1()}
ALL = "public_key sign verify ecdh"


@dataclass
class Ours:
    options: str

    def __str__(self) -> str:
        return f"`{self.options}`".replace("{key}", "KEY")

    def build(self, folder: Path, curve: str, target: str, function: str) -> Firmware:
        if curve in CURVES:
            form = serialization.Encoding.PEM, serialization.PublicFormat.SubjectPublicKeyInfo
            (folder / "key.pem").write_bytes(ecdsa_key(curve, 0).public_key().public_bytes(*form))
        emit(folder, curve, f"--target {target} {self.options.format(key=folder / 'key.pem')}")
        return Firmware(folder, function, ("ec.c",), REFERENCES[target])


@dataclass
class Peer:
    name: str
    adapter: str
    crate: str
    folder: str
    files: str
    macros: str = ""

    def __str__(self) -> str:
        return self.name

    def build(self, folder: Path, curve: str, target: str, function: str) -> Firmware:
        root = crates()[self.crate] / self.folder
        files = [PEERS / self.adapter, PEERS / "memory.c", *(root / name for name in self.files.split())]
        # What the adapter does not reach is dropped.
        kept = [f"-Wl,-u,ec_{name}" for name in [*ALL.split(), "sign_with_pair"]]
        flags = ["-O2 -w -ffunction-sections -fdata-sections", f"-I{root} -idirafter /usr/include/newlib", *kept]
        flags.append(f"-Wl,-T,{PEERS / 'variables.ld'}")
        build = Build(REFERENCES[target].core, flags=" ".join([*flags, *(f"-D{m}" for m in self.macros.split())]))
        return Firmware(folder, function, tuple(map(str, files)), build, is_strict=False)


@cache
def crates() -> dict[str, Path]:
    listing = subprocess.check_output(["cargo", "metadata", "-q", "--format-version=1"], cwd=PEERS)
    return {crate["name"]: Path(crate["manifest_path"]).parent for crate in json.loads(listing)["packages"]}


P256_CORTEX_M4 = Peer(
    "P256-Cortex-M4",
    "p256_cortex_m4.c",
    "p256-cortex-m4-sys",
    "P256-Cortex-M4",
    "p256-cortex-m4.c p256-cortex-m4-asm-gcc.S",
)
OTHER_CURVES = " ".join(f"uECC_SUPPORTS_{name}=0" for name in ["secp160r1", "secp192r1", "secp224r1", "secp256k1"])
MICRO_ECC = Peer(
    "micro-ecc",
    "micro_ecc.c",
    "micro-ecc-sys",
    "micro-ecc",
    "uECC.c",
    f"uECC_OPTIMIZATION_LEVEL=3 uECC_SQUARE_FUNC=1 {OTHER_CURVES}",
)
WOLFSSL = Peer(
    "wolfSSL, both curves",
    "wolfssl.c",
    "wolfssl-sys",
    "wolfssl-src",
    " ".join(f"wolfcrypt/src/{name}.c" for name in ["ed25519", "ge_operations", "sha512", "hash", "memory"])
    + " wolfcrypt/src/port/arm/thumb2-curve25519.S wolfcrypt/src/port/arm/thumb2-sha512-asm.S",
    "WOLFSSL_NO_OPTIONS_H WOLFCRYPT_ONLY WOLFSSL_ARMASM WOLFSSL_ARMASM_THUMB2 WOLFSSL_ARMASM_NO_HW_CRYPTO "
    "WOLFSSL_ARMASM_NO_NEON WOLFSSL_ARM_ARCH=7 HAVE_CURVE25519 HAVE_ED25519 WOLFSSL_SHA512 SINGLE_THREADED "
    "NO_FILESYSTEM WOLFSSL_NO_MALLOC NO_WRITEV WOLFSSL_NO_SOCK NO_RSA NO_DH NO_DSA NO_MD5 NO_SHA WC_NO_HARDEN",
)
FOUR_JOBS = "--jobs public-key,sign,verify,ecdh"
# A target, a curve, the functions to count, and whose they are.
ROWS: list[tuple[str, str, str, Ours | Peer]] = [
    ("cortex-m4", "P-256", ALL, Ours(f"{FOUR_JOBS} --max-ram 2048 --max-flash 12000")),
    ("cortex-m4", "P-256", ALL, P256_CORTEX_M4),
    ("cortex-m4", "P-256", "verify_fixed", Ours("--key {key} --max-flash 16384")),
    ("cortex-m4", "P-256", "verify", Ours("--jobs verify --max-flash 3072")),
    ("cortex-m4", "P-256", "verify", Ours("--jobs verify --max-ram 940 --max-flash 9000")),
    ("cortex-m4", "secp256k1", "verify", Ours("--jobs verify --max-flash 12000")),
    ("cortex-m4", "X25519", "ecdh", Ours("--jobs ecdh")),
    ("cortex-m4", "X25519", "ecdh", WOLFSSL),
    ("cortex-m4", "Ed25519", "sign_with_pair sign verify", Ours("--jobs sign,verify --max-flash 23000")),
    ("cortex-m4", "Ed25519", "sign_with_pair verify", WOLFSSL),
    ("portable", "P-256", "ecdh verify", Ours("--jobs ecdh,verify --max-ram 2048 --max-flash 12000")),
    ("cortex-m4", "P-256", "ecdh verify", MICRO_ECC),
    ("cortex-m0", "P-256", "ecdh verify", Ours("--jobs ecdh,verify --max-ram 2560 --max-flash 16384")),
    ("cortex-m0", "P-256", "ecdh verify", MICRO_ECC),
    ("cortex-m0", "X25519", "ecdh", Ours("--jobs ecdh")),
    ("rv32im", "P-256", "ecdh verify", Ours("--jobs ecdh,verify --max-ram 2048 --max-flash 20000")),
    ("rv32im", "P-256", "ecdh verify", MICRO_ECC),
]


def ecdsa_key(curve: str, seed: int) -> ec.EllipticCurvePrivateKey:
    return ec.derive_private_key(random.Random(seed).getrandbits(255), CURVES[curve])


def run_sec1(firmware: Firmware, curve: str, function: str, data: bytes) -> Run:
    key, peer = ecdsa_key(curve, 0), ecdsa_key(curve, 1).public_key()
    form = serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint
    private, public = key.private_numbers().private_value.to_bytes(32), key.public_key().public_bytes(*form)[1:]
    if function == "ec_sign":
        run = firmware.call(function, bytes(64), private, data, 32, data[::-1])
        r, s = (int.from_bytes(run.output[i : i + 32]) for i in (0, 32))
        key.public_key().verify(utils.encode_dss_signature(r, s), data, ECDSA)
    elif function == "ec_public_key":
        run = firmware.call(function, bytes(64), private)
        assert run.output == public
    elif function == "ec_ecdh":
        run = firmware.call(function, bytes(32), private, peer.public_bytes(*form)[1:])
        assert run.output == key.exchange(ec.ECDH(), peer)
    else:
        signature = b"".join(part.to_bytes(32) for part in utils.decode_dss_signature(key.sign(data, ECDSA)))
        run = firmware.call(function, *[public] * (function == "ec_verify"), data, 32, signature)
    return run


def run_25519(firmware: Firmware, function: str, data: bytes) -> Run:
    seed = random.Random(0).randbytes(32)
    if function == "ec_ecdh":
        run = firmware.call(function, bytes(32), seed, peer := bytes([9, *data[1:31], 0]))
        own = x25519.X25519PrivateKey.from_private_bytes(seed)
        assert run.output == own.exchange(x25519.X25519PublicKey.from_public_bytes(peer))
        return run
    key = ed25519.Ed25519PrivateKey.from_private_bytes(seed)
    public, signature = key.public_key().public_bytes_raw(), key.sign(data)
    if function == "ec_verify":
        return firmware.call(function, public, data, 32, signature)
    run = firmware.call(function, bytes(64), seed + public, data, 32, 0)
    assert run.output == signature
    return run


@dataclass
class Count:
    instructions: float
    cycles: float
    flash: int
    stack: int


def count(firmware: Firmware, curve: str, function: str) -> Count:
    messages = [random.Random(i).randbytes(32) for i in range(SIGNATURES if "verify" in function else 1)]
    runs = [
        run_sec1(firmware, curve, function, m) if curve in CURVES else run_25519(firmware, function, m)
        for m in messages
    ]
    assert all(run.status == 0 for run in runs)
    apart = [symbol for name, symbol in firmware.symbols.items() if curve in CURVES and name.split(".")[0] in HASHING]

    def own(counts: list[int]) -> int:
        return sum(counts) - sum(sum(counts[symbol.halfwords]) for symbol in apart)

    return Count(
        instructions=mean(own(run.instructions_at) for run in runs),
        cycles=mean(own(run.cycles_at) for run in runs),
        flash=len(firmware.image) - sum(symbol.size for symbol in apart),
        stack=max(run.stack for run in runs),
    )


def main() -> None:
    print("| Target | Curve | Code | Flash | Job | Instructions | Cycles | Stack |\n" + "|---" * 8 + "|")
    for target, curve, jobs, code in ROWS:
        with TemporaryDirectory() as folder:
            firmware = code.build(Path(folder), curve, target, f"ec_{jobs.split()[0]}")
        for i, job in enumerate(jobs.split()):
            c = count(firmware, curve, f"ec_{job}")
            start = "| | |" if i else f"{target} | {curve} | {code} | {c.flash:,}"
            print(f"| {start} | {job} | {c.instructions:,.0f} | {c.cycles:,.0f} | {c.stack:,} |", flush=True)


if __name__ == "__main__":
    main()
