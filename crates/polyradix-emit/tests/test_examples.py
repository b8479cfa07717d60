"""The examples and the CMake file, built and run as their users would."""

import hashlib
import os
import subprocess
import sys

import pytest
from command import emit
from emitted import HERE
from openssl import Key
from toolchain import STRICT

EXAMPLES = HERE.parent / "examples"
# Mbed TLS keeps its keys until the program ends.
SANITIZED = os.environ | {"ASAN_OPTIONS": "detect_leaks=0"}


def output(folder, *arguments, **options):
    result = subprocess.run(arguments, cwd=folder, capture_output=True, text=True, timeout=120, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def test_the_boot_loader_starts_a_signed_image_and_refuses_a_changed_one(tmp_path):
    (tmp_path / "polyradix").write_text(f'#!/bin/sh\nexec "{sys.executable}" -m polyradix "$@"\n')
    (tmp_path / "polyradix").chmod(0o755)
    (tmp_path / "work").mkdir()
    lines = output(
        tmp_path / "work", EXAMPLES / "boot/run", env=os.environ | {"PATH": f"{tmp_path}:{os.environ['PATH']}"}
    )
    assert lines.splitlines()[-3:] == ["boot: verified", "app: running", "boot: refused"]


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    """A folder with every job of P-256, which CMake has built and tested with the sanitizers."""
    folder = tmp_path_factory.mktemp("library")
    emit(folder, "P-256", "--jobs public-key,ecdh,sign,verify,der,decompress --max-flash 10000")
    output(folder, "cmake", "-B", "build", "-DCMAKE_C_FLAGS=-fsanitize=address,undefined -fno-sanitize-recover=all")
    output(folder, "cmake", "--build", "build")
    assert "100% tests passed" in output(folder / "build", "ctest", "--no-tests=error")
    return folder


def run_with(library, example, *arguments):
    options = [*STRICT, "-fsanitize=address,undefined", "-I.", f"-I{EXAMPLES / example}"]
    output(library, "cc", *options, HERE / f"{example}.c", *arguments, "build/libec.a", "-o", example)
    output(library, library / example, env=SANITIZED)


def test_the_psa_driver_agrees_with_mbed_tls(library):
    run_with(library, "psa", EXAMPLES / "psa/ec_psa.c", "-lmbedcrypto")


def test_the_calls_of_mcuboot_agree_with_openssl(library):
    key, own = (Key("P-256", library / name) for name in ("signer.pem", "own.pem"))
    signature = key.sign(hashlib.sha256(b"image").digest())
    lists = {"KEY": key.der, "SIGNATURE": signature, "PRIVATE": own.private.rjust(32, b"\0"), "SECRET": own.agree(key)}
    macros = [f"-D{name}={','.join(map(str, data))}" for name, data in lists.items()]
    run_with(library, "mcuboot", "-DMCUBOOT_ENCRYPT_EC256", *macros)


OWN_HASH = """#include <mbedtls/md.h>
typedef mbedtls_md_context_t second_ec_hash_state;
#define SHA512 mbedtls_md_info_from_type(MBEDTLS_MD_SHA512)
#define second_ec_hash_start(s) (mbedtls_md_init(s), mbedtls_md_setup(s, SHA512, 0), mbedtls_md_starts(s))
#define second_ec_hash_update mbedtls_md_update
#define second_ec_hash_finish(state, digest) (mbedtls_md_finish(state, digest), mbedtls_md_free(state))
"""


def test_a_second_unit_with_a_prefix_takes_the_firmwares_own_hash(library, tmp_path):
    emit(tmp_path, "Ed25519", "--jobs sign,verify --prefix second_ --max-flash 9000")
    (tmp_path / "own.h").write_text(OWN_HASH)
    files = ["ec.c", "ec_test.c", "-Wl,--whole-archive", library / "build/libec.a", "-Wl,--no-whole-archive"]
    output(
        tmp_path, "cc", *STRICT, "-fsanitize=address,undefined", '-DSECOND_EC_OWN_HASH="own.h"', *files, "-lmbedcrypto"
    )
    output(tmp_path, tmp_path / "a.out", env=SANITIZED)
    assert "mbedtls_md_finish" in output(tmp_path, "nm", "a.out")
