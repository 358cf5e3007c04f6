"""What the queries return. Each says what it rests on in `basis`, and why it falls short, if it does, in `reason`."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import Any, Literal, NamedTuple

from numpy.typing import DTypeLike, NDArray

from nimber._display import Shown, as_image


class Ground(NamedTuple):
    game: str
    kind: str
    detail: str


class Move(NamedTuple):
    text: str
    result: str
    """The whole position afterwards, in the notation."""
    component: int
    """Which heap or board of the sum moves, from 0."""


class GameInfo(NamedTuple):
    name: str
    syntax: str
    rules: str
    example: str
    source: str


class Reading(NamedTuple):
    """What was made of one graph."""

    source: str
    format: str | None
    vertices: int | None
    edges: int | None
    ground: str | None
    notes: list[str]
    """Each line or column left out, and each choice made."""
    text: str


class Reply(NamedTuple):
    outcome: Literal["win", "loss", "draw", "unknown"]
    """Before the move."""
    move: Move | None
    reason: str | None


@dataclass(frozen=True, repr=False)
class Answer(Shown):
    position: str
    misere: bool
    outcome: Literal["win", "loss", "draw", "unknown"]
    """For the player to move."""
    value: int | None
    """None where only the outcome is known, and in misère play."""
    moves: list[Move]
    more_moves: bool
    basis: str
    grounds: list[Ground] = field(repr=False)
    reason: str | None
    explanation: str | None = field(repr=False)
    read: list[Reading] = field(repr=False, default_factory=list)

    def __bool__(self) -> bool:
        raise TypeError('an answer is neither true nor false; test answer.outcome == "win"')

    def __str__(self) -> str:
        return f"{self!r}\n\n{self.explanation}" if self.explanation else repr(self)


class Outcomes(NamedTuple):
    """From `preperiod` on, a lone heap is lost when its remainder on division by `period` is in `losing`."""

    status: Literal["proved", "observed"]
    preperiod: int
    period: int
    losing: list[int]
    more_losing: bool


@dataclass(frozen=True, repr=False)
class Period(Shown):
    """g(n + period) = g(n) + saltus for n >= preperiod: for ever if proved, up to `computed_to` if observed."""

    game: str
    status: Literal["proved", "observed", "none"]
    preperiod: int | None
    period: int | None
    saltus: int | None
    computed_to: int
    largest: int | None
    largest_heap: int | None
    rare_count: int | None
    last_rare: int | None
    outcomes: Outcomes | None = field(repr=False)
    basis: str
    reason: str | None


@dataclass(frozen=True, repr=False)
class Quotient(Shown):
    """A sum is lost in misère play exactly when the product of its elements is a losing one.

    Elements are words in the generators, such as "ab^2"; the identity is "1".
    """

    game: str
    status: Literal["complete", "partial"]
    """A partial quotient holds only for heaps up to `to`."""
    order: int
    losing: int
    to: int | None
    generators: dict[str, str]
    """A position of each."""
    relations: list[str]
    losing_elements: list[str]
    heaps: list[str]
    """The elements of heaps 0 to `to`."""
    positions: dict[str, str] = field(repr=False)
    """The element of each position, unless this is the quotient of one heap game."""
    preperiod: int | None
    period: int | None
    checked: bool
    basis: str
    reason: str | None
    read: list[Reading] = field(repr=False, default_factory=list)


@dataclass(frozen=True, repr=False)
class Genus(Shown):
    position: str
    genus: str | None
    """Such as "4^146"."""
    value: int | None
    exponents: list[int]
    """The last two repeat for ever."""
    tame: bool | None
    basis: str
    grounds: list[Ground] = field(repr=False)
    reason: str | None
    read: list[Reading] = field(repr=False, default_factory=list)


@dataclass(frozen=True, repr=False)
class Comparison(Shown):
    first: str
    second: str
    misere: bool
    first_difference: int | tuple[int, ...] | None
    values: tuple[int, int] | None
    """Of the two games there."""
    outcomes: tuple[str, str] | None
    """In their place, if those were compared."""
    equal_to: int | None
    equal_for_ever: bool
    basis: str
    grounds: list[Ground] = field(repr=False)
    reason: str | None


@dataclass(frozen=True, eq=False, repr=False)
class Range(Shown):
    game: str
    misere: bool
    start: int
    to: int
    basis: str
    grounds: list[Ground] = field(repr=False)
    reason: str | None


@dataclass(frozen=True, repr=False)
class Count(Range):
    heaps: int
    losing: int | None
    winning: int | None
    drawn: int | None
    total: int | None


@dataclass(frozen=True, repr=False)
class Claim(Shown):
    game: str
    misere: bool
    names: list[str] = field(repr=False)
    statement: str
    status: Literal["proved", "refuted", "holds", "unknown"]
    counterexample: tuple[int, ...] | None
    claimed: str | None
    actual: str | None
    """What is true at the counterexample."""
    checked_to: int | None
    positions: int
    basis: str
    grounds: list[Ground] = field(repr=False)
    reason: str | None


@dataclass(frozen=True, repr=False)
class Summary(Range):
    count: int | None
    """Of the positions that `losing` or `records` chose."""
    last: int | None
    max: int | None
    sum: int
    zeros: int


@dataclass(frozen=True, repr=False)
class Survey(Shown):
    games: int
    proved: int
    observed: int
    none: int
    unfinished: int
    lines: list[Period] = field(repr=False)
    notes: list[str]
    reason: str | None


@dataclass(frozen=True, repr=False)
class Verification(Shown):
    game: str
    misere: bool
    positions: int
    losing: int
    mismatches: int
    first_mismatch: str | None
    basis: str
    reason: str | None


@dataclass(frozen=True, repr=False)
class Proof(Shown):
    game: str
    text: str | None = field(repr=False)
    checked: bool
    statement: str | None
    """The main theorem about a formula."""
    counterexample: tuple[int, ...] | None
    theorems: list[str]
    axioms: list[str] | None
    period: Period | None = field(repr=False)
    reason: str | None


@dataclass(frozen=True, repr=False)
class Plot(Shown):
    """A picture, which Jupyter shows."""

    svg: str = field(repr=False)

    def save(self, path: str | PathLike[str]) -> None:
        Path(path).write_text(self.svg, encoding="utf-8")

    def _repr_svg_(self) -> str:
        return self.svg

    def _repr_html_(self) -> str:
        return as_image(self.svg)


class Automaton(NamedTuple):
    """Reads the numbers side by side, most significant digit first. Where it has no transition, it rejects."""

    tracks: list[str]
    is_base: bool
    factor: int
    second_place: int
    start: int
    accepting: list[int]
    transitions: list[Any]
    """Each is [state, digits, next state]."""


@dataclass(frozen=True, repr=False)
class Formula(Shown):
    game: str
    misere: bool
    values: bool
    names: list[str] = field(repr=False)
    status: Literal["proved", "observed", "none"]
    statement: str | None
    """As a person would write it."""
    expression: str | None
    """The same in Lua."""
    numeration: str | None
    states: int | None
    automaton: Automaton | None = field(repr=False)
    export: str | None = field(repr=False)
    """The automaton in the `format` that was asked for."""
    basis: str | None
    reason: str | None
    _draw: Callable[[], str] = field(repr=False, compare=False)

    def plot(self) -> Plot:
        return Plot(self._draw())


@dataclass(frozen=True, eq=False, repr=False)
class Table(Range):
    """The values of heaps `start` to `to`. It can stand for `values` in indexing, loops and NumPy's functions."""

    values: NDArray[Any]
    """int32 in the engine's own memory, or Python's ints if any is larger. A square for a game of two numbers.

    An infinite value is "draw", or "inf" for a win.
    """
    axes: tuple[str, str] | None
    """What the two numbers stand for."""
    _draw: Callable[[], str] = field(repr=False)
    positions: NDArray[Any] | None = field(repr=False, default=None)
    """A row for each value, where the table lists only some positions, or those of three numbers or more."""

    def plot(self) -> Plot:
        return Plot(self._draw())

    def _repr_svg_(self) -> str | None:
        return self._draw() if self.values.size and self.positions is None else None

    def _repr_html_(self) -> str | None:
        return as_image(self._draw()) if self.values.size and self.positions is None else None

    def __array__(self, dtype: DTypeLike = None, copy: bool | None = None) -> NDArray[Any]:
        return self.values.astype(self.values.dtype if dtype is None else dtype, copy=bool(copy))

    def __len__(self) -> int:
        return len(self.values)

    def __iter__(self) -> Iterator[Any]:
        return iter(self.values)

    def __getitem__(self, index: Any) -> Any:
        return self.values[index]
