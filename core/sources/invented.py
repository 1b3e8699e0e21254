"""Names for demo data, built from syllables so that they belong to nobody."""

from itertools import product

import numpy as np

OPENINGS = ("Bel", "Cor", "Dav", "Esk", "Fen", "Gal", "Hol", "Ish", "Jor", "Kel", "Lum", "Mor")
MIDDLES = ("a", "e", "i", "o", "u", "an", "er", "ol")
ENDINGS = ("brook", "dane", "fax", "holt", "mere", "nox", "quist", "rith", "stow", "vik", "wyn")


def invented_words(count: int, generator: np.random.Generator) -> list[str]:
    words = ["".join(parts) for parts in product(OPENINGS, MIDDLES, ENDINGS)]
    return [words[index] for index in generator.permutation(len(words))[:count]]


def invented_people(count: int, generator: np.random.Generator) -> list[str]:
    return [
        f"{generator.choice(OPENINGS)}{generator.choice(MIDDLES)} {surname}"
        for surname in invented_words(count, generator)
    ]
