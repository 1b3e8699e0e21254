import argparse
from importlib import import_module

import pytest

from core.registry import COMMANDS


@pytest.mark.parametrize("name", COMMANDS)
def test_every_option_is_explained_in_full_sentences(name):
    parser = argparse.ArgumentParser(add_help=False)
    import_module(f"core.commands.{name}").configure(parser)
    for option in parser._actions:
        assert option.help[0].isupper() and option.help.endswith("."), option.dest
    assert "%%" not in parser.format_help()
