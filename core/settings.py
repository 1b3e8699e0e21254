"""Frozen settings that serve as cache key, URL and command-line options at once."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from datetime import date, datetime
from functools import cache
from numbers import Integral, Real
from typing import Any, ClassVar, Self

import numpy as np

from .errors import LabError
from .formats import listed

LONGEST_TEXT, MOST_NAMES_LISTED = 400, 4
SWITCH_WORDS = {"1": True, "true": True, "on": True, "0": False, "false": False, "off": False}


@dataclass(frozen=True)
class Spec:
    """What one setting is called and which values it may take."""

    default: Any
    label: str
    low: Any = None
    high: Any = None
    step: float | None = None
    choices: Mapping[str, str] | None = None
    help: str | None = None
    # How a value is written for people.
    text: Callable[[Any], str] = str
    # An implied setting follows the others, such as a preset, unless it is given.
    is_implied: bool = False

    def checked(self, value: Any) -> Any:
        """The value in this setting's own type, if it is allowed."""
        match self.default, value:
            case bool(), bool() | np.bool_():
                return bool(value)
            case (bool(), _) | (_, bool()):
                pass  # Python counts True as a number, but we do not.
            case tuple(), tuple() | list() | set() if self.choices:
                if all(isinstance(item, str) and item in self.choices for item in value):
                    # The order of a selection must not change the model or its cache key.
                    return tuple(key for key in self.choices if key in value)
            case tuple(), tuple() | list():
                if all(isinstance(item, str) for item in value):
                    return tuple(value)
            case str(), str():
                if value in self.choices if self.choices else len(value) <= LONGEST_TEXT:
                    return value
            case date(), str():
                return self.parse(value)
            case date(), datetime():
                return self.checked(value.date())
            case date(), date():
                if self.low <= value <= self.high:
                    return value
            case (int(), Integral()) | (float(), Real()):
                if self.low <= value <= self.high:
                    return type(self.default)(value)
        raise self.refusal()

    def allowed(self) -> str:
        if self.choices is not None:
            few = len(self.choices) <= 8
            return f"chosen from {', '.join(self.choices) if few else 'the listed names'}"
        if self.low is None:
            kinds = {bool: "on or off", tuple: "a list of names", str: "a short text"}
            return kinds[type(self.default)]
        forms = {int: ", a whole number", date: ", written as year-month-day"}
        return f"from {self.low} to {self.high}{forms.get(type(self.default), '')}"

    def explained(self) -> str:
        """For `--help` and `help()`: what it means, which values it takes, and its default."""
        sentences = [f"{self.label}.", self.help or ""]
        if isinstance(self.default, tuple) and self.choices:
            sentences.append(f"Choose any of these: {', '.join(self.choices)}.")
        elif self.choices:
            named = (f"{key} ({label})" for key, label in self.choices.items() if key)
            sentences.append(f"Choose one of these: {', '.join(named)}.")
        elif self.low is not None:
            sentences.append(f"It can be {self.allowed()}.")
        if self.is_implied:
            sentences.append("Its default follows the other settings.")
        elif self.default not in ("", ()):
            is_switch = isinstance(self.default, bool)
            default = self.describe(self.default) if is_switch else as_text(self.default)
            sentences.append(f"The default is {default}.")
        return " ".join(filter(None, sentences))

    def refusal(self) -> LabError:
        return LabError(f"{self.label} must be {self.allowed()}.")

    def parse(self, text: str) -> Any:
        value: Any
        try:
            match self.default:
                case bool():
                    value = SWITCH_WORDS[text.lower()]
                case tuple():
                    value = tuple(item for item in text.split(",") if item)
                case date():
                    value = date.fromisoformat(text)
                case _:
                    value = type(self.default)(text)
        except (KeyError, ValueError):
            raise self.refusal() from None
        return self.checked(value)

    def describe(self, value: Any) -> str:
        if isinstance(value, bool):
            return "on" if value else "off"
        items = value if isinstance(value, tuple) else (value,)
        write = self.text if self.choices is None else self.choices.__getitem__
        return ", ".join(map(write, items)) or "none"

    def describe_change(self, before: Any, after: Any) -> str:
        """A phrase that can be the subject of a sentence."""
        if isinstance(after, bool):
            return f"switching “{self.label}” {self.describe(after)}"
        if isinstance(after, tuple):
            old = [self.describe((item,)) for item in before]
            new = [self.describe((item,)) for item in after]
            return change_of_list(old, new, self.label.lower())
        return f"changing “{self.label}” from {self.describe(before)} to {self.describe(after)}"


def setting(default: Any, label: str, low: Any = None, high: Any = None, **details: Any) -> Any:
    spec = Spec(default, label, low, high, **details)
    return field(default=None if spec.is_implied else default, metadata={"spec": spec})


def as_text(value: Any) -> str:
    """The inverse of Spec.parse."""
    if isinstance(value, bool):
        return str(int(value))
    return ",".join(value) if isinstance(value, (tuple, list)) else str(value)


def change_of_list(before: Sequence[str], after: Sequence[str], plural: str) -> str:
    """As in "adding “Points”", or "removing 8 features"."""

    def named(items: Sequence[str]) -> str:
        if len(items) > MOST_NAMES_LISTED:
            return f"{len(items)} {plural}"
        return listed([f"“{item}”" for item in items])

    added = [item for item in after if item not in before]
    removed = [item for item in before if item not in after]
    is_a_fresh_start = len(removed) >= max(len(after), 3)
    if after and is_a_fresh_start:
        return f"using only {named(after)}"
    phrases = []
    if added:
        phrases.append(f"adding {named(added)}")
    if removed:
        phrases.append(f"removing {named(removed)}")
    return " and ".join(phrases)


@dataclass(frozen=True)
class Settings:
    """Every field is a bounded `setting`, so no link or option can ask for unbounded work."""

    prefix: ClassVar[str] = ""
    goes_in_links: ClassVar[bool] = True

    def __post_init__(self) -> None:
        """Check the values that were given, and fill in those that were left as None."""
        specs = self.specs()
        left_open = [name for name in specs if getattr(self, name) is None]
        for name, spec in specs.items():
            value = spec.default if name in left_open else spec.checked(getattr(self, name))
            self._set(name, value)
        following = [name for name in left_open if specs[name].is_implied]
        implied = self.implied()
        for name in following:
            self._set(name, specs[name].checked(implied.get(name, specs[name].default)))
        self._set("_following", following)

    def _set(self, name: str, value: Any) -> None:
        """A frozen dataclass refuses an ordinary assignment, even while it is being made."""
        object.__setattr__(self, name, value)

    def follows(self, name: str) -> bool:
        """Whether this setting was left to follow the others."""
        return name in vars(self)["_following"]

    def changed(self, **changes: Any) -> Self:
        """A copy with other values. Unlike `dataclasses.replace`, it lets defaults follow them."""
        given = {name: getattr(self, name) for name in self.specs() if not self.follows(name)}
        return type(self)(**given | changes)

    def implied(self) -> dict[str, Any]:
        """Values that follow from the other settings."""
        return {}

    @classmethod
    @cache
    def specs(cls) -> dict[str, Spec]:
        return {item.name: item.metadata["spec"] for item in fields(cls)}

    @classmethod
    def help_text(cls) -> str:
        lines = [f"{name} : {spec.explained()}" for name, spec in cls.specs().items()]
        return "\n".join(["Parameters", "----------", *lines])

    @classmethod
    def among(cls, values: Mapping[str, Any], /, **more: Any) -> Self:
        """From a function's arguments or a command's options, which hold other things too."""
        return cls(**{name: values[name] for name in cls.specs() if name in values}, **more)

    @classmethod
    def from_query(cls, query: Mapping[str, str]) -> Self:
        values = {}
        for name, spec in cls.specs().items():
            if cls.prefix + name in query:
                values[name] = spec.parse(query[cls.prefix + name])
        return cls(**values)

    def to_query(self) -> dict[str, str]:
        return {self.prefix + name: as_text(getattr(self, name)) for name in self.specs()}

    def in_force(self) -> dict[str, Any]:
        """The settings that had a part in the result, for a report."""
        return {name: getattr(self, name) for name in self.specs()}

    def _is_as_implied(self, name: str) -> bool:
        spec = self.specs()[name]
        if not spec.is_implied:
            return False
        implied = spec.checked(self.implied().get(name, spec.default))
        return bool(getattr(self, name) == implied)

    def changes_from(self, earlier: Self) -> list[str]:
        """A phrase for each setting that differs, unless it only follows another that does."""
        phrases = []
        for name, spec in self.specs().items():
            before, after = getattr(earlier, name), getattr(self, name)
            only_follows = self._is_as_implied(name) and earlier._is_as_implied(name)
            if before != after and not only_follows:
                phrases.append(spec.describe_change(before, after))
        return phrases


@dataclass(frozen=True)
class StudySettings(Settings):
    """What every study's settings begin with."""

    data: str = setting("real", "Data set", choices={"real": "Real", "demo": "Demo"})
    seed: int = setting(
        0,
        "Seed",
        0,
        999_999,
        help=(
            "This number fixes the random choices in training. The same seed gives the same models."
        ),
    )
