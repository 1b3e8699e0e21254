"""Errors whose message is written for the user."""

LONGEST_QUOTE = 60


class LabError(Exception):
    """Something the user can put right. Shown as it is, with no traceback."""


class DataUnavailableError(LabError):
    """Real data could not be had from the cache, a mirror or its publisher."""


def quote(value: object, longest: int = LONGEST_QUOTE) -> str:
    """Set a user's text in backticks, where Markdown leaves it alone."""
    text = " ".join(str(value).replace("`", "'").split())
    if len(text) > longest:
        text = text[:longest] + "..."
    return f"`{text or '(blank)'}`"
