"""Large inputs that a worker keeps between tasks, with whatever it has worked out from them."""

from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

MOST_RESIDENTS = 20  # more than the resamples have vectors, or those would push out the text

_residents: OrderedDict[str, Any] = OrderedDict()  # in a worker, the most recently used last


@dataclass(frozen=True, eq=False)
class Resident:
    """An argument that is sent only to a worker that lacks it. The task gets `view(value)`, or the value.

    One that `is_large` goes to one worker alone.
    """

    key: str
    value: Any = None
    view: Callable[[Any], Any] | None = None
    is_large: bool = False


@dataclass(frozen=True)
class Lacking:
    """A worker's answer to a task whose residents it does not have."""

    keys: set[str]


def sending(arguments: tuple[Any, ...], keys: set[str]) -> list[Any]:
    """The arguments, with only these residents' values."""
    return [
        replace(each, value=None) if isinstance(each, Resident) and each.key not in keys else each for each in arguments
    ]


def call_with_residents(function: Callable[..., Any], arguments: list[Any]) -> Any:
    named = [each for each in arguments if isinstance(each, Resident)]
    _residents.update({each.key: each.value for each in named if each.value is not None})
    if lacking := {each.key for each in named} - set(_residents):
        return Lacking(lacking)
    for each in named:
        _residents.move_to_end(each.key)
    while len(_residents) > MOST_RESIDENTS:
        _residents.popitem(last=False)
    return function(*(_value_of(each) if isinstance(each, Resident) else each for each in arguments))


def _value_of(resident: Resident) -> Any:
    value = _residents[resident.key]
    return resident.view(value) if resident.view else value
