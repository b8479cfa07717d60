"""Code for a secret under the cores, compilers and flags of 32-bit firmware. POLYRADIX_LONG asks for every mixture."""

import itertools
import random
import re
import subprocess

import pytest
from device import Firmware
from emitted import HERE, IS_LONG
from toolchain import Build

COMPILERS = ["gcc", "clang"]
LEVELS = ["-O0", "-O1", "-O2", "-O3", "-Os", "-Og"]
CORES = ["cortex-m0", "cortex-m0plus", "cortex-m23", "cortex-m3", "cortex-m4", "cortex-m33", "rv32i", "rv32im"]
HARDENING = [
    "-fstack-protector-all",
    "-ffixed-r9",
    "-fno-omit-frame-pointer",
    "-fPIC",
    "-fPIC -msingle-pic-base",
    "-finstrument-functions",
    "-pg",
    "-flto",
    "-ffunction-sections",
    "-flto -fstack-protector-all -ffixed-r9 -fno-omit-frame-pointer -finstrument-functions",
]
WINDOW = "--secret --method regular:w=2"
COMB = "--secret --fixed-point --method regular-comb:w=4,tables=4"
M4 = "--target cortex-m4"


def builds(cores, flags):
    """Each core, compiler and flags at every level or, in a short run, at the next level in turn."""
    mixtures = itertools.product(COMPILERS, cores, flags)
    for i, (compiler, core, flag) in enumerate(mixtures):
        for level in LEVELS if IS_LONG else [LEVELS[i % len(LEVELS)]]:
            # Clang has another name for code that finds its data through r9.
            spelt = flag.replace("-fPIC -msingle-pic-base", "-frwpi") if compiler == "clang" else flag
            yield Build(core, compiler, f"{level} {spelt}".strip())


def runs(program, build, count=4 if IS_LONG else 2, traced=True):
    """A run for each scalar, which must be right."""
    firmware = Firmware(program.folder, program.function, ("ec_mul.c", str(HERE / "hooks.c")), build)
    cases = program.cases(count)
    results = [firmware.run(k, program.point, len(program.point), traced) for k, _ in cases]
    assert [(run.status, run.output) for run in results] == [answer for _, answer in cases]
    return results


def differ(values):
    return any(value != values[0] for value in values)


def assert_secret(program, build):
    results = runs(program, build)
    assert not differ([run.trace for run in results]), "a branch or an address depends on the scalar"
    # The identity has a status of its own, which is no secret.
    assert not differ([run.residue for run in results if run.status == 0]), "the stack keeps part of a secret"


def mentions(program, build, pattern):
    """Whether an instruction of the last firmware matches."""
    command = [build.tool("objdump"), "-d", "--no-show-raw-insn", "firmware"]
    return bool(re.search(pattern, subprocess.check_output(command, cwd=program.folder, text=True)))


@pytest.mark.parametrize("build", list(builds(CORES, [""])), ids=str)
@pytest.mark.parametrize(("name", "options"), [("weierstrass", WINDOW), ("edwards", COMB)][: 2 if IS_LONG else 1])
def test_every_core_keeps_the_secret(program, name, options, build):
    assert_secret(program(name, options), build)


def test_a_cortex_m0_keeps_a_secret_on_p256(program):
    assert_secret(program("P-256", COMB), Build("cortex-m0plus"))


@pytest.mark.parametrize("build", list(builds(["cortex-m0", "cortex-m4"] if IS_LONG else ["cortex-m4"], [""])), ids=str)
@pytest.mark.parametrize(("name", "options"), [("K-163", COMB), ("P-256", COMB)][: 2 if IS_LONG else 1])
def test_larger_frames_are_wiped_too(program, name, options, build):
    assert not differ([run.residue for run in runs(program(name, options), build, 2, traced=False)])


@pytest.mark.parametrize(
    ("name", "options", "build"),
    [
        ("P-256", COMB, Build("cortex-m0", flags="-O3")),
        ("Ed25519", f"{M4} {COMB}", Build(flags="-O3 -fno-omit-frame-pointer -ffixed-r9")),
    ],
    ids=str,
)
def test_flags_that_no_macro_reveals_stay_within_the_wipe(program, name, options, build):
    assert not differ([run.residue for run in runs(program(name, options), build, 2, traced=False)])


def test_the_trace_shows_the_branch_in_libgccs_product(program):
    results = runs(program("weierstrass", WINDOW), Build("cortex-m0plus", flags="-O2 -DEC_MUL_MULTIPLIER=32"))
    assert differ([run.trace for run in results])


def test_the_residue_shows_a_stack_that_is_not_wiped(program):
    assert differ([run.residue for run in runs(program("weierstrass", "--method naf"), Build(), 2)])


@pytest.mark.parametrize("compiler", COMPILERS)
@pytest.mark.parametrize(("name", "options"), [("weierstrass", WINDOW), ("K-163", COMB)])
@pytest.mark.parametrize(("core", "pattern"), [("cortex-m3", r"\t[us]m(ull|lal)"), ("rv32im", r"\tmul\w*\s+\w+,\w+,")])
def test_a_multiplier_that_may_finish_early_is_not_used(program, name, options, core, pattern, compiler):
    """No trace shows how long one instruction takes. The control asks for the whole multiplier."""
    code = program(name, options)
    for flags, is_used in [("-O2", False), ("-O2 -DEC_MUL_MULTIPLIER=32", True)]:
        build = Build(core, compiler, flags)
        build.link(code.folder, code.function, ("ec_mul.c",))
        assert mentions(code, build, pattern) == is_used


BINARY_FIELD = """#include "ec_mul.c"
int field(uint32_t *r, const uint32_t *a, const uint32_t *b) {
    fe_mul(r, a, b);
    fe_sqr(r + N, a);
    return 0;
}
"""


@pytest.mark.parametrize("build", list(builds(CORES if IS_LONG else ["cortex-m0", "rv32i"], [""])), ids=str)
def test_a_binary_field_leaves_no_trace(program, build):
    folder, rng = program("K-163", COMB).folder, random.Random(1)
    (folder / "field.c").write_text(BINARY_FIELD)
    firmware, reference = (Firmware(folder, "field", ("field.c",), each) for each in (build, Build()))
    pairs = [(0, 1), (2**163 - 1, 2**163 - 1), (rng.getrandbits(163), rng.getrandbits(163))]
    operands = [[x.to_bytes(24, "little") for x in pair] for pair in pairs]
    results = [firmware.run(a, b, 48, traced=True) for a, b in operands]
    assert [run.output for run in results] == [reference.run(a, b, 48).output for a, b in operands]
    assert not differ([run.trace for run in results])


@pytest.mark.parametrize("build", list(builds(["cortex-m4", "cortex-m33"][: 2 if IS_LONG else 1], HARDENING)), ids=str)
def test_assembly_stands_every_flag(program, build):
    assert_secret(program("weierstrass", f"{M4} {WINDOW}"), build)


@pytest.mark.parametrize("build", list(builds(["cortex-m3"], HARDENING if IS_LONG else HARDENING[-1:])), ids=str)
def test_plain_c_stands_every_flag(program, build):
    assert_secret(program("edwards", COMB), build)


@pytest.mark.parametrize("compiler", COMPILERS)
def test_p256_stands_a_canary_and_leaves_r9_alone(program, compiler):
    code, build = program("P-256", f"{M4} {COMB}"), Build(compiler=compiler, flags="-Os -fstack-protector-all")
    assert_secret(code, build)
    # Restoring it is not enough, for an interrupt may come first. The control lets the compiler have it.
    for flags, is_used in [("-O2 -ffixed-r9", False), ("-O2", True)]:
        Build(compiler=compiler, flags=flags).link(code.folder, code.function, ("ec_mul.c",))
        assert mentions(code, build, r"\br9\b") == is_used


@pytest.mark.parametrize("build", [Build("cortex-m33", compiler, "-O2 -flto") for compiler in COMPILERS], ids=str)
def test_two_programs_share_one_firmware(program, build):
    first, second = program("weierstrass", f"{M4} {WINDOW}"), program("edwards", f"{M4} {COMB} --prefix other_")
    firmware = Firmware(first.folder, first.function, ("ec_mul.c", str(second.folder / "ec_mul.c")), build)
    [(k, answer)] = first.cases(1)
    run = firmware.run(k, first.point, len(first.point))
    assert (run.status, run.output) == answer
