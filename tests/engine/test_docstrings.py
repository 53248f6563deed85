"""The examples in docstrings are true."""

import doctest
from importlib import import_module

import pytest

MODULES = "board deal legality registry generators guessers formats.boards formats.decks"


@pytest.mark.parametrize("name", MODULES.split())
def test_examples(name):
    failed, tried = doctest.testmod(import_module(f"codenames.{name}"))
    assert tried
    assert not failed
