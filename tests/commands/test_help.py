import argparse

import pytest

from core.cli import every_command

CONFIGURERS = {name: configure for name, _, configure, _ in every_command()}


@pytest.mark.parametrize("name", CONFIGURERS)
def test_every_option_is_explained_in_full_sentences(name):
    parser = argparse.ArgumentParser(add_help=False)
    CONFIGURERS[name](parser)
    for option in parser._actions:
        assert option.help[0].isupper() and option.help.endswith("."), option.dest
    assert "%%" not in parser.format_help()
