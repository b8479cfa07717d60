"""Portable code, built for this machine with the sanitizers."""

import json
import random
import subprocess

import pytest
from command import command, emit
from emitted import HERE, answer, encoded, scalar

from polyradix import Curve

FLAGS = "-std=c99 -O1 -Wall -Wextra -Werror -pedantic -fsanitize=address,undefined -fno-sanitize-recover=all".split()
EXAMPLES = HERE.parents[2] / "docs/examples"

FAMILIES = [
    "--method binary",
    "--method frac-wnaf:m=5",
    "--method mbnaf:bases=2+3+5,m=3",
    "--method db-chain:digits=1+5",
    "--method mbns:bases=2+3,select=min2",
    "--method mbns:bases=2+3+5,select=approx",
    "--fixed-point --method comb:w=2,tables=2",
    "--secret --method regular:w=3",
    "--secret --fixed-point --method regular-comb:w=2,tables=2",
]


def products(folder, curve, options, rows):
    """The status and the output for each scalar and point, after the emitted test has passed."""
    function = emit(folder, curve, options)["function"]
    call = f"{function}(point, k{'' if function.endswith('base') else ', point'})"
    files = [HERE / "driver.c", "ec_mul.c", "ec_mul_test.c"]
    macros = ["-I.", "-DEC_MUL_NO_MAIN", f"-DTEST={function}_test", f"-DCALL={call}"]
    subprocess.run(["cc", *FLAGS, *macros, *files, "-o", "driver"], cwd=folder, check=True)
    records = b"".join(k + point for k, point in rows)
    output = subprocess.run([folder / "driver"], input=records, stdout=subprocess.PIPE, check=True).stdout
    size = 1 + len(rows[0][1])
    return [((output[i] ^ 128) - 128, output[i + 1 : i + size]) for i in range(0, len(output), size)]


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("P-256", "--secret"),
        ("P-256", "--method mbnaf:bases=2+3+5+7,formulas=paper"),
        ("P-256", f"--formula {EXAMPLES / 'addition.txt'} --method wnaf:w=4"),
        ("secp160r1", "--method db-chain:bases=2+5,digits=1+3+7"),
        ("secp256k1", "--fixed-point --max-flash 8000"),
        ("brainpoolP256r1", "--method mbns:select=max_nb_div"),
        ("P-521", "--secret --fixed-point --max-flash 9000"),
        ("Ed25519", "--max-ram 1500"),
        ("Ed448", "--secret --max-ram 2500"),
        ("K-163", "--method tnaf"),
        ("K-233", "--method wtnaf:w=4"),
        ("K-233", "--fixed-point --method tau-comb:w=4,tables=2"),
        ("B-163", "--secret"),
    ],
)
def test_it_agrees_with_the_library(tmp_path, name, options):
    curve, rng = Curve(name), random.Random(1)
    n, top = curve.order, 256 ** len(scalar(curve, 0))
    ks = [0, 1, 2, 3, *range(n - 6, n + 2), top - 1, n // 2, n // 3, 2**64, *(rng.randrange(top) for _ in range(8))]
    rows = [(k, curve.generator * (1 if "--fixed-point" in options else rng.randrange(1, n))) for k in ks]
    given = products(tmp_path, name, options, [(scalar(curve, k), encoded(p)) for k, p in rows])
    assert given == [answer(p, k) for k, p in rows]


def chord(p, q, a, prime):
    if p is None or q is None:
        return p or q
    (x1, y1), (x2, y2) = p, q
    if x1 == x2 and (y1 + y2) % prime == 0:
        return None
    slope = (3 * x1 * x1 + a) * pow(2 * y1, -1, prime) if p == q else (y2 - y1) * pow(x2 - x1, -1, prime)
    x3 = (slope * slope - x1 - x2) % prime
    return x3, (slope * (x1 - x3) - y1) % prime


def edwards(p, q, d, prime):
    (x1, y1), (x2, y2) = p, q
    t = d * x1 * x2 * y1 * y2
    return (x1 * y2 + y1 * x2) * pow(1 + t, -1, prime) % prime, (y1 * y2 + x1 * x2) * pow(1 - t, -1, prime) % prime


# A curve's file, its identity and its group law.
TINY = {
    "weierstrass": (
        {"form": "short-weierstrass", "a": -3, "b": 5, "gx": 56, "gy": 4, "order": 53},
        None,
        lambda p, q: chord(p, q, -3, 101),
    ),
    "edwards": (
        {"form": "twisted-edwards", "a": -1, "d": 40, "gx": 38, "gy": 94, "order": 29},
        (0, 1),
        lambda p, q: edwards(p, q, 40, 101),
    ),
}
DEDICATED = """model extended-edwards
assume a = -1
operation addition
assume Z2 = 1
A = (Y1 - X1) (Y2 + X2)
B = (Y1 + X1) (Y2 - X2)
E = 2 T1 + 2 Z1 T2
H = 4 T1 - E
X3 = E (B - A)
Y3 = (B + A) H
T3 = E H
Z3 = (B - A) (B + A)"""


@pytest.mark.parametrize("options", [*FAMILIES, "--method binary --formula {}"])
@pytest.mark.parametrize("form", TINY)
def test_every_scalar_and_point_of_a_tiny_curve(tmp_path, form, options):
    fields, identity, add = TINY[form]
    (tmp_path / "curve.json").write_text(json.dumps(fields | {"field": {"p": 101}}))
    (tmp_path / "own").write_text(DEDICATED if identity else (EXAMPLES / "addition.txt").read_text())
    generator, n, group = (fields["gx"], fields["gy"]), fields["order"], [identity]
    while len(group) < n:
        group.append(add(group[-1], generator))
    assert add(group[-1], generator) == identity
    logarithms = [1] if "--fixed-point" in options else range(1, n)
    rows = [(k, group[i], (int(k % n == 0), group[k * i % n] or (0, 0))) for i in logarithms for k in range(256)]
    if len(logarithms) > 1:
        rows += [(1, (x, y), (-1, (0, 0))) for x in range(128) for y in range(128) if (x, y) not in group]
    records = [(bytes([k]), bytes(point)) for k, point, _ in rows]
    given = products(tmp_path, tmp_path / "curve.json", options.format(tmp_path / "own"), records)
    assert given == [(status, bytes(product)) for *_, (status, product) in rows]


def test_the_emitted_test_fails_on_wrong_code(tmp_path):
    emit(tmp_path, "P-192", "--method naf")
    source = (tmp_path / "ec_mul.c").read_text()
    for text, is_right in [(source, True), (source.replace("if (digit & 1) point_negate(p);", ""), False)]:
        (tmp_path / "ec_mul.c").write_text(text)
        subprocess.run(["cc", "-O1", "ec_mul.c", "ec_mul_test.c"], cwd=tmp_path, check=True)
        assert (subprocess.run([tmp_path / "a.out"]).returncode == 0) == is_right


def test_a_name_stays_in_its_comment(tmp_path):
    name = "*/\n#error out ??/\n /* \\"
    path = tmp_path / "a*" / "curve.json"
    path.parent.mkdir()
    path.write_text(json.dumps(TINY["weierstrass"][0] | {"field": {"p": 101}, "name": name}))
    assert emit(tmp_path, path, "--prefix toy_")["function"] == "toy_ec_mul"
    subprocess.run(["cc", *FLAGS, "-fsyntax-only", "ec_mul.c", "ec_mul_test.c"], cwd=tmp_path, check=True)
    assert (tmp_path / "ec_mul.h").read_text().startswith("/* VARIABLE TIME")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--prefix a;b", "a prefix is"),
        ("--prefix 2x", "a prefix is"),
        ("--secret --method wnaf", "not constant-time"),
        (f"--secret --formula {EXAMPLES / 'addition.txt'}", "cannot take a secret"),
        ("--method comb", "--fixed-point"),
        ("--method tnaf", "Koblitz"),
        ("--method yao", "cannot be emitted"),
        ("--method wnaf:w=14", "the limit is 256"),
    ],
)
def test_a_bad_request_writes_nothing(tmp_path, options, cause):
    result = command("emit", "--curve", "P-256", "--output", tmp_path / "new", *options.split())
    assert result.returncode == 2 and cause in result.stderr and not (tmp_path / "new").exists()


@pytest.mark.parametrize("flag", ["--max-ram", "--max-flash"])
def test_a_small_budget_is_refused_with_the_least_that_would_do(tmp_path, flag):
    def attempt(budget):
        return command("emit", "--curve", "P-192", "--secret", "--output", tmp_path, flag, budget)

    least = int(attempt(100).stderr.split(f"the least that would do is {flag} ")[1])
    assert [attempt(budget).returncode for budget in (least - 1, least)] == [2, 0]


def test_a_file_of_the_users_is_not_replaced(tmp_path):
    (tmp_path / "ec_mul.c").write_text("mine")
    result = command("emit", "--curve", "P-192", "--output", tmp_path)
    assert result.returncode == 2 and [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_the_largest_digits_fit_in_a_step(tmp_path):
    curve, ks = Curve("secp160r1"), [8187, 8189, 8191, 2**20 - 8189, 2**20 - 8191]
    rows = [(scalar(curve, k), encoded(curve.generator)) for k in ks]
    given = products(tmp_path, "secp160r1", "--fixed-point --method wnaf:w=14", rows)
    assert given == [answer(curve.generator, k) for k in ks]
