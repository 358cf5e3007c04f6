"""Asks the engine a query. Its keywords come from the query's declaration, and its result from the JSON answer."""

import dataclasses
import inspect
import json
import operator
import types
import typing
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from nimber import _core
from nimber._context import Context
from nimber._errors import InputError
from nimber._rules import Rule, spell

QUERIES: dict[str, Any] = json.loads(_core.queries())
BUDGET = ("timeout", "memory", "threads")
Result = TypeVar("Result")
Function = TypeVar("Function", bound=Callable[..., Any])


def keywords(query: str) -> dict[str, Any]:
    return {"start" if field["name"] == "from" else field["name"]: field for field in QUERIES[query]["fields"]}


def declared(function: Function) -> Function:
    """Shows the fields of the query of that name in place of `**options`, for help() and completion."""
    signature = inspect.signature(function)
    own = [each for each in signature.parameters.values() if each.kind != each.VAR_KEYWORD]
    helps = {name: field["help"] for name, field in keywords(function.__name__).items() if field["help"]}
    added = [name for name in (*helps, *BUDGET) if name not in signature.parameters]
    own += [inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=...) for name in added]
    function.__dict__["__signature__"] = signature.replace(parameters=own)
    function.__doc__ = (
        inspect.cleandoc(function.__doc__ or "") + "\n" + "".join(f"\n{a}: {b}." for a, b in helps.items())
    )
    return function


def _encoded(value: Any, kind: str) -> Any:
    if kind != "number" or (isinstance(value, str) and value == "all"):
        return bool(value) if kind == "flag" else value
    if operator.index(value) < 0:
        raise InputError("expected a whole number of 0 or more, but found a negative one")
    return spell(value)


def ask(query: str, rules: Iterable[Rule], /, **options: Any) -> dict[str, Any]:
    fields = keywords(query)
    timeout = options.pop("timeout", "default")
    request = {} if timeout == "default" else {"timeout": True}
    context = Context(timeout if request else None, options.pop("memory", None), options.pop("threads", None), rules)
    for name, value in options.items():
        if name not in fields:
            raise TypeError(f"{query}() got an unexpected keyword argument '{name}'")
        if value is not None:
            request[fields[name]["name"]] = _encoded(value, fields[name]["kind"])
    text, lists = _core.ask(query, json.dumps(request), bool(request.get("timeout")), context)
    answer: dict[str, Any] = json.loads(text) | lists
    return answer | {"misere": answer.get("convention") == "misere", "start": answer.get("from")}


def decoded(kind: type[Result], value: Any) -> Result:
    """JSON as the type that an annotation names. Large integers come as strings."""
    return typing.cast(Result, _decoded(kind, value))


def _decoded(kind: Any, value: Any) -> Any:
    origin, parts = typing.get_origin(kind), typing.get_args(kind)
    if value is None:
        return None
    if origin in (types.UnionType, typing.Union):
        return _decoded(parts[1] if parts[0] is int and isinstance(value, list) else parts[0], value)
    if origin in (list, tuple):
        return origin(_decoded(parts[0], item) for item in value)
    if dataclasses.is_dataclass(kind) or hasattr(kind, "_fields"):
        fields = (item for each in kind.__mro__ for item in inspect.get_annotations(each).items())
        return kind(**{name: _decoded(part, value.get(name)) for name, part in fields})
    if kind is int and isinstance(value, str):
        return -_core.number(value[1:]) if value.startswith("-") else _core.number(value)
    return value
