"""Match players by name where a table has no ids."""

import re
from collections import defaultdict
from collections.abc import Iterable

from anyascii import anyascii

SUFFIX = re.compile(r"[\s,](jr|sr|ii|iii|iv|v)\.?$")
# What a wrong encoding leaves in place of a letter.
DAMAGE = re.compile(r"[\x80-\x9f].?|\ufffd|(?<=[a-z])[ÃÄÅ][^\x00-\x7f]?")
FORMER_NAMES = {"ronartest": "mettaworldpeace", "eneskanter": "enesfreedom"}


def name_key(name: str) -> str:
    """The name without accents, case, punctuation or suffix; `?` marks a lost letter."""
    plain = anyascii(DAMAGE.sub("?", name)).lower().strip()
    surname, _, given = SUFFIX.sub("", plain).partition(",")  # As in "Jokic, Nikola".
    key = re.sub(r"[^a-z0-9?]", "", given + SUFFIX.sub("", surname))
    return FORMER_NAMES.get(key, key)


def name_words(name: str) -> list[str]:
    """The key of each word. The surname is usually last."""
    words = map(name_key, SUFFIX.sub("", name.lower().strip()).split())
    return [word for word in words if word] or [""]


class NameIndex:
    """Known players by name."""

    def __init__(self, names: Iterable[str], ids: Iterable[str]) -> None:
        self._ids: dict[str, set[str]] = defaultdict(set)
        # Some programs drop an accented letter altogether.
        self._ids_without_accented: dict[str, set[str]] = defaultdict(set)
        for name, player_id in set(zip(names, ids, strict=True)):
            self._ids[name_key(name)].add(player_id)
            if not name.isascii():
                stripped = "".join(filter(str.isascii, name))
                self._ids_without_accented[name_key(stripped)].add(player_id)
        self._keys_by_length: dict[int, list[str]] = defaultdict(list)
        for key in self._ids:
            self._keys_by_length[len(key)].append(key)

    def candidates(self, name: str) -> set[str]:
        """Every id that the name could mean."""
        key = name_key(name)
        if "?" not in key:
            return set(self._ids.get(key) or self._ids_without_accented.get(key, set()))
        if key.count("?") * 2 > len(key):
            return set()
        # A letter is lost as one mark, or as two where each of its bytes was replaced.
        return {
            player_id
            for pattern in {key, key.replace("??", "?")}
            for known in filter(
                re.compile(pattern.replace("?", ".")).fullmatch,
                self._keys_by_length.get(len(pattern), ()),
            )
            for player_id in self._ids[known]
        }
