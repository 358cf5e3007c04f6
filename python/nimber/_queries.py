"""The queries. Each takes as keywords its command's options, `timeout` in seconds or None, `memory` and `threads`."""

import os
import warnings
from collections.abc import Iterable
from pathlib import Path
from typing import Any, SupportsIndex

from nimber import _results as results
from nimber._ask import ask, declared, decoded
from nimber._graphs import Graph, graph_position
from nimber._rules import Moves, Position, Rule, rule, spell

Game = str | Rule | Moves
Numbers = SupportsIndex | Iterable[SupportsIndex]
Start = Game | Position | Numbers


def _named(game: Game) -> tuple[str, list[Rule]]:
    if isinstance(game, str):
        return game, []
    if not callable(game):
        raise TypeError(f"expected a game as text, such as '0.77', or a function, but found {game!r}")
    made = game if isinstance(game, Rule) else rule(game)
    return made.name, [made]


def _spelt(numbers: Iterable[Numbers]) -> str:
    lists = (each if isinstance(each, Iterable) else [each] for each in numbers)
    return ", ".join(spell(number) for each in lists for number in each)


def position_of(first: Start, numbers: tuple[Any, ...]) -> Position:
    if isinstance(first, str) and numbers and isinstance(numbers[0], Graph):
        return graph_position(first, *numbers)
    if isinstance(first, Graph):
        raise TypeError("expected the game before its graph, as in solve('node-kayles', graph)")
    if isinstance(first, str | Position) and not numbers:
        return Position(first) if isinstance(first, str) else first
    if isinstance(first, str) or callable(first):
        name, rules = _named(first)
        return Position(f"{name}({_spelt(numbers)})", tuple(rules))
    if isinstance(first, Position):
        raise TypeError("a position takes no more numbers")
    return Position(f"nim({_spelt((first, *numbers))})")


def _about(query: str, game: Game | Position, **options: Any) -> dict[str, Any]:
    name, rules = (game.text, list(game.rules)) if isinstance(game, Position) else _named(game)
    return ask(query, rules, game=name, **options)


@declared
def solve(position: Start, *numbers: Any, rules: Iterable[Rule | Moves] = (), **options: Any) -> results.Answer:
    """Who wins, the value, and winning moves. If the budget runs out, the outcome is "unknown".

    The position is text in the notation, a game and then its numbers or its networkx graph, or bare heaps of Nim.
    Text may name any of `rules`.
    """
    whole = position_of(position, numbers)
    answer = ask("solve", (*whole.rules, *map(rule, rules)), position=whole.text, **options)
    lines = answer.get("explanation", {}).get("lines")
    return decoded(results.Answer, answer | {"explanation": None if lines is None else "\n".join(lines)})


@declared
def table(game: Game, to: int, **options: Any) -> Any:
    """A `Table` of the values from `start` to `to` inclusive, or their `Summary`. It warns if the budget runs out."""
    answer = _about("table", game, to=to, **options)
    if answer["reason"]:
        warnings.warn(f"the table is cut short: {answer['reason']}", RuntimeWarning, stacklevel=2)
    return decoded(results.Table if "values" in answer else results.Summary, answer)


@declared
def period(game: Game, to: int | None = None, **options: Any) -> results.Period:
    """The least preperiod and period of a heap game, from heaps up to `to`, or by default from a minute's work."""
    return decoded(results.Period, _about("period", game, to=to, **options))


@declared
def formula(game: Game, **options: Any) -> results.Formula:
    """Which positions are lost at any size, or their values: found from a table, and proved if the rule is linear."""
    return decoded(results.Formula, _about("formula", game, **options))


@declared
def claim(game: Game, **options: Any) -> results.Claim:
    """Proves the conjecture in `lost` or `value`, refutes it with a least counterexample, or says how far it holds."""
    return decoded(results.Claim, _about("claim", game, **options))


@declared
def survey(patterns: Game | Iterable[Game], to: int, **options: Any) -> results.Survey:
    """The period of every game of a family, such as "0.??", easy games first."""
    named = [_named(each) for each in ([patterns] if isinstance(patterns, str) or callable(patterns) else patterns)]
    rules = [each for _, own in named for each in own]
    return decoded(results.Survey, ask("survey", rules, patterns=[name for name, _ in named], to=to, **options))


@declared
def count(game: Game, to: int, **options: Any) -> results.Count:
    """How many positions of `heaps` heaps of `start` to `to` are lost and won by the player to move."""
    return decoded(results.Count, _about("count", game, to=to, **options))


@declared
def quotient(game: Game | Position, to: int | None = None, **options: Any) -> results.Quotient:
    """The misère quotient of a heap game, from heaps up to `to`; or of all that can arise from a position."""
    answer = _about("quotient", game, to=to, **options)
    answer["generators"] = {entry["element"]: entry["position"] for entry in answer["generators"]}
    answer["positions"] = {entry["position"]: entry["element"] for entry in answer["positions"]}
    return decoded(results.Quotient, answer)


@declared
def genus(position: Start, *numbers: Any, **options: Any) -> results.Genus:
    """The misère genus of a position, which is given as to `solve`."""
    whole = position_of(position, numbers)
    return decoded(results.Genus, ask("genus", whole.rules, position=whole.text, **options))


@declared
def compare(first: Game, second: Game, to: int, **options: Any) -> results.Comparison:
    """The first heap from `start` to `to` at which the values of two games differ."""
    (one, ones), (other, others) = _named(first), _named(second)
    answer = ask("compare", ones + others, first=one, second=other, to=to, **options)
    return decoded(results.Comparison, answer | dict(zip(("first", "second"), answer["games"], strict=True)))


@declared
def verify(game: Game, to: int, **options: Any) -> results.Verification:
    """Holds the solver against backward induction on every position with heaps up to `to`."""
    return decoded(results.Verification, _about("verify", game, to=to, **options))


@declared
def prove(game: Game, out: str | os.PathLike[str] | None = None, **options: Any) -> results.Proof:
    """A Lean proof of a game's solution, checked if Lean is there, and written to `out` if there is one."""
    proof = decoded(results.Proof, _about("prove", game, **options))
    if out is not None and proof.text is not None:
        Path(out).write_text(proof.text, encoding="utf-8")
    return proof


def games(word: str | None = None) -> list[results.GameInfo]:
    """The catalogue, or the entries that mention a word."""
    return decoded(list[results.GameInfo], ask("games", (), word=word)["games"])
