import doctest
from importlib import import_module
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
MODULES = [
    ".".join(path.relative_to(ROOT).with_suffix("").parts)
    for path in sorted(ROOT.glob("rasa_mvdb/**/*.py"))
    if ">>> " in path.read_text()
]


@pytest.mark.parametrize("name", [*MODULES, "clinic_data"])
def test_the_examples_in_docstrings_hold(name):
    results = doctest.testmod(import_module(name))
    assert results.attempted
    assert not results.failed
