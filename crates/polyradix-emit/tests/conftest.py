from functools import cache

import pytest
from programs import Program


@pytest.fixture(scope="session")
def program(tmp_path_factory):
    """From a curve's name and options to a program, which is emitted once."""
    return cache(lambda name, options: Program.emitted(tmp_path_factory.mktemp("program"), name, options))


@pytest.fixture(scope="session")
def cases(tmp_path_factory):
    """From what makes something in a folder, and its other arguments, to that thing, which is made once."""
    return cache(lambda kind, *arguments: kind(tmp_path_factory.mktemp("unit"), *arguments))
