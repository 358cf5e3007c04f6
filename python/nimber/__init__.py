"""Perfect play for Nim and other impartial games.

>>> solve("nim(3,4,5) + kayles(10^30)").outcome
'win'
"""

from nimber import _core
from nimber._errors import Error, InputError, Undecided
from nimber._graphs import graph_position
from nimber._match import Match
from nimber._nimber import Nimber
from nimber._queries import (
    claim,
    compare,
    count,
    formula,
    games,
    genus,
    period,
    prove,
    quotient,
    solve,
    survey,
    table,
    verify,
)
from nimber._results import (
    Answer,
    Automaton,
    Claim,
    Comparison,
    Count,
    Formula,
    GameInfo,
    Genus,
    Ground,
    Move,
    Outcomes,
    Period,
    Plot,
    Proof,
    Quotient,
    Reading,
    Reply,
    Summary,
    Survey,
    Table,
    Verification,
)
from nimber._rules import Position, Rule, rule

__version__ = _core.version()

__all__ = ["Error", "InputError", "Undecided", "Match", "Nimber", "Position", "Rule", "graph_position", "rule"]
__all__ += ["compare", "count", "games", "genus", "period", "prove", "quotient", "solve", "survey", "table", "verify"]
__all__ += ["Answer", "Comparison", "Count", "GameInfo", "Genus", "Ground", "Move", "Outcomes", "Period", "Plot"]
__all__ += ["Proof", "Quotient", "Reading", "Reply", "Summary", "Survey", "Table", "Verification"]
__all__ += ["Automaton", "Claim", "Formula", "claim", "formula"]
