"""The examples and the manual's code run, and print what they should."""

import doctest
import inspect
import re
import subprocess
import sys
from pathlib import Path

import pytest

import polyradix

ROOT = Path(__file__).parents[2]
PRINTS = {
    "choose_method.py": "x=0x26efcebd0ee9e34a",
    "dask_batch.py": "80000 products in 8 files",
    "migrate.py": "All three agree",
    "verify_signatures.py": "9998 verified; refused: [17, 9001]",
}


@pytest.mark.parametrize("example", sorted(ROOT.glob("python/examples/*.py")), ids=lambda path: path.name)
def test_an_example_runs(example, tmp_path):
    result = subprocess.run([sys.executable, example], cwd=tmp_path, stdout=subprocess.PIPE, text=True, check=True)
    assert PRINTS[example.name] in result.stdout


def test_the_manuals_code_runs():
    blocks = re.findall(r"```pycon\n(.*?)```", (ROOT / "docs/python.md").read_text(encoding="utf-8"), re.DOTALL)
    manual = doctest.DocTestParser().get_doctest("\n".join(blocks), {}, "docs/python.md", None, 0)
    for results in (doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(manual), doctest.testmod(polyradix)):
        assert results.attempted and not results.failed


def test_everything_public_has_a_docstring():
    values = [getattr(polyradix, name) for name in polyradix.__all__]
    members = [m for v in values if inspect.isclass(v) for n, m in vars(v).items() if not n.startswith("_")]
    assert [value for value in values + members if not value.__doc__] == []
