from functools import cache

import pytest
from programs import Program


@pytest.fixture(scope="session")
def program(tmp_path_factory):
    """From a curve's name and options to a program, which is emitted once."""
    return cache(lambda name, options: Program.emitted(tmp_path_factory.mktemp("program"), name, options))
