"""Measures each function of the templates on each core, and rewrites the table from which `emit` takes its sizes.

Run it after a template changes, and build again.
"""

import math
import re
import subprocess
from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from command import command, emit, least_flash
from toolchain import REFERENCES, Build

TEMPLATES = Path(__file__).parents[2] / "crates/polyradix-emit/src/c"
# In the order of the table's columns.
TARGETS = ["cortex-m4", "cortex-m0", "rv32im"]
# Builds that no macro tells from the reference, and whose stack must so be within the wipe too.
LIKE_REFERENCE = ["-Os", "-O2 -fno-omit-frame-pointer"]
ALL_JOBS = "public-key,ecdh,sign,verify,decompress,der"
SAMPLES = [
    ("P-256", "--secret --method regular:w=4"),
    ("P-256", "--secret --fixed-point --method regular-comb:w=5,tables=4"),
    ("P-256", "--method mbnaf:bases=2+3+5+7,m=15"),
    ("P-256", "--method wnaf:w=4"),
    ("P-256", "--method db-chain:digits=1+5"),
    ("P-256", "--method mbns:bases=2+3+5+7,select=approx"),
    ("P-256", "--fixed-point --method comb:w=5,tables=2"),
    ("P-256", "--secret {least}"),
    ("secp160r1", "--method mbns:bases=2+3,select=min2"),
    ("secp160r1", "--secret --method regular:w=2"),
    ("P-521", "--secret --method regular:w=3"),
    ("Ed25519", "--secret --method regular:w=3"),
    ("Ed448", "--method mbnaf:bases=2+3+5,m=7"),
    ("K-163", "--method wtnaf:w=4"),
    ("K-163", "--secret --fixed-point --method regular-comb:w=4,tables=2"),
    ("K-233", "--fixed-point --method tau-comb:w=4,tables=2"),
    ("K-571", "--secret --method regular:w=3"),
    ("P-256", f"--jobs {ALL_JOBS}"),
    ("P-256", "--jobs verify --key {key}"),
    ("P-256", "--jobs verify {least}"),
    ("P-256", "--jobs verify,ecdh --max-ram 1150"),
    ("P-224", "--jobs decompress,verify {least}"),
    ("P-384", f"--jobs {ALL_JOBS}"),
    ("P-521", f"--jobs {ALL_JOBS} --key {{key}}"),
    ("secp256k1", "--jobs verify,sign"),
    ("brainpoolP256r1", "--jobs ecdh"),
    ("BLS12-381", "--jobs verify,sign"),
    ("K-233", f"--jobs {ALL_JOBS}"),
    ("Ed25519", "--jobs public-key,sign,verify,der --key {key}"),
    ("Ed25519", "--jobs verify --max-ram 1200"),
    ("X25519", "--jobs public-key,ecdh"),
    # Its divisions have shorter limbs.
    ("P-256", "--jobs sign --target cortex-m0"),
    ("P-521", "--secret --target cortex-m0"),
]
FUNCTION = re.compile(r"^(?:ROUTINE |(?:int|void) )(?:\w+ \*?)?(\w+)\([^;{]*\{\n", re.MULTILINE)


class Form(NamedTuple):
    name: str
    statements: int
    has_eight_words: bool


def arrays(body: str, constants: dict[str, int]) -> int:
    """The bytes that unit.rs adds to a frame for the arrays that it declares."""
    word, total = constants.get("HASH_WORD_BYTES", 0), 0
    widths = {"uint32_t": 4, "int32_t": 4, "uint8_t": 1, "hash_word": word, "step": constants.get("STEP_BYTES", 0)}
    for line in (line.strip() for line in body.splitlines() if "=" not in line):
        kind = line.split(" ")[0]
        total += (24 * word + 8) * (kind == "ec_hash_state")
        for length in re.findall(r"\[(.*?)]", line) if kind in widths else []:
            terms = [term.split(" * ") for term in length.split(" + ")]
            count = sum(math.prod(constants.get(f) or int(f) for f in term) for term in terms)
            total += -(-widths[kind] * count // 4) * 4
    return -(-total // 8) * 8


def compiled(source: Path, build: Build) -> tuple[dict[str, int], dict[str, int]]:
    """The code and the frame of each function. Its clones count too."""
    # The plain C of the other targets is that of the portable one, but for this choice.
    multiplier = {"cortex-m0plus": 16}.get(build.core, 32)
    text = source.read_text().replace("MULTIPLIER 32\n", f"MULTIPLIER {multiplier}\n")
    (source.parent / "unit.c").write_text(text)
    options = [*build.machine(), *build.flags.split(), f"-DEC_MUL_MULTIPLIER={multiplier}", "-fstack-usage"]
    subprocess.run([build.tool("gcc"), *options, "-c", "unit.c"], cwd=source.parent, check=True)
    if not build.is_arm:
        # Linking shortens the calls.
        linking = ["-nostdlib", "-Wl,-e,0", "unit.o", "-lgcc", "-o", "unit.elf"]
        subprocess.run([build.tool("gcc"), *build.machine(), *linking], cwd=source.parent, check=True)
    listing = [build.tool("nm"), "-S", "unit.o" if build.is_arm else "unit.elf"]
    code, frames = defaultdict[str, int](int), defaultdict[str, int](int)
    for row in map(str.split, subprocess.check_output(listing, cwd=source.parent, text=True).splitlines()):
        if len(row) == 4:
            code[row[3].split(".")[0]] += int(row[1], 16)
    for row in map(str.split, (source.parent / "unit.su").read_text().splitlines()):
        name = row[0].split(":")[-1].split(".")[0]
        frames[name] = max(frames[name], int(row[1]))
    return code, frames


def measure(source: Path, targets: list[str], table: dict[Form, list[int]]) -> None:
    text = source.read_text()
    constants = {name: int(value) for name, value in re.findall(r"^#define (\w+) (\d+)$", text, re.MULTILINE)}
    bodies = {found[1]: text[found.start() : text.index("\n}\n", found.start())] for found in FUNCTION.finditer(text)}
    if targets != TARGETS:
        # A form that only one core had measured would count as nothing on the others, unless they never have it.
        bodies = {name: bodies[name] for name in FUNCTION.findall((TEMPLATES / "safegcd.c").read_text())}
    for column, build in ((TARGETS.index(target), REFERENCES[target]) for target in targets):
        code, frames = compiled(source, build)
        for flags in LIKE_REFERENCE * ("wipe_stack" in text):
            for name, frame in compiled(source, Build(build.core, flags=flags))[1].items():
                frames[name] = max(frames[name], frame)
        for name, body in bodies.items():
            row = table[Form("entry" if name.startswith("ec_mul") else name, body.count(";"), constants["N"] == 8)]
            row[2 * column] = max(row[2 * column], code[name])
            # The wipe's array is a frame of its own, whose spare part the header states apart.
            own = 8 if name == "wipe_stack" else frames[name] - arrays(body, constants)
            row[2 * column + 1] = max(row[2 * column + 1], own)


def main() -> None:
    table = defaultdict[Form, list[int]](lambda: [0] * 2 * len(TARGETS))
    for curve, options in SAMPLES:
        with TemporaryDirectory() as folder:
            key = Path(folder) / "key.pem"
            command("keygen", "--curve", curve, "--output", key)
            least = least_flash(curve, options.removesuffix("{least}")) if "{least}" in options else 0
            emit(Path(folder), curve, options.format(key=key, least=f"--max-flash {least}"))
            targets = [target for target in TARGETS if target in options] or TARGETS
            measure(Path(folder) / ("ec.c" if "--jobs" in options else "ec_mul.c"), targets, table)
    written = "".join(path.read_text() for path in TEMPLATES.rglob("*.c") if path.parent.name != "files")
    names = set(FUNCTION.findall(written))
    missing = names - {form.name for form in table}
    assert not missing, f"no sample has {missing}"
    head = "# Written by benchmarks/emit/sizes.py. A function, its statements, whether an element has eight words;\n"
    head += f"# then its bytes of code, and of frame apart from arrays, on each of {', '.join(TARGETS)}.\n"
    rows = [[form.name, form.statements, int(form.has_eight_words), *row] for form, row in sorted(table.items())]
    lines = [" ".join(map(str, row)) + "\n" for row in rows]
    (TEMPLATES / "sizes.txt").write_text(head + "".join(lines))


if __name__ == "__main__":
    main()
