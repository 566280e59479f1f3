"""The three ways that a question goes unanswered. None is a kind of another, so no handler confuses them."""

import json
from collections.abc import Sequence
from typing import Any

from . import _native

_PROOFS = {
    "start_blocked": "the start is dead or a wall",
    "goal_blocked": "the goal is dead, a wall or not in the list",
    "invariant": "the moves keep an invariant in which the start and the goal differ",
    "exhausted": "the goal is not among the states that can be reached",
}
_LIMITS = {"depth": "max_depth", "cost": "max_cost", "states": "max_states", "memory": "max_memory", "time": "timeout"}
_LIMITS["disk"] = "a full disk"


class Error(Exception):
    """The base of `InputError`, `NoPath` and `GaveUp`."""


class InputError(Error, ValueError):
    """A state, an option or a file is bad, or a file cannot be read."""


class NoPath(Error):
    """It is proved that there is no path.

    `reason` is "start_blocked", "goal_blocked", "invariant" or "exhausted". `suggestions` are listed words near one
    that is not listed, and `unlisted` has the first goals if none is listed.
    """

    def __init__(self, reason: str, suggestions: Sequence[str] = (), unlisted: Sequence[str] = ()) -> None:
        super().__init__(reason)
        self.reason = reason
        self.suggestions = list(suggestions)
        self.unlisted = list(unlisted)

    def __str__(self) -> str:
        if self.unlisted:
            names = ", ".join(map(repr, self.unlisted))
            goal = f"goal {names} is" if len(self.unlisted) == 1 else f"goals {names} are"
            near = f"; near it are {', '.join(self.suggestions)}" if self.suggestions else ""
            return f"there is no path: the {goal} not in the list{near}"
        return f"there is no path: {_PROOFS.get(self.reason, self.reason)}"


class GaveUp(Error):
    """A limit was reached. A path may exist.

    `reason` is "depth", "cost", "states", "memory", "time" or "disk". No path has fewer moves than `lower_bound`, or
    where moves have costs, costs less than `cost_bound`. `partial` is what `census`, `distances`, `pair_distances`,
    `pair_costs`, `top_paths`, `trace`, `stats` or `check` had finished, or None.
    """

    def __init__(self, reason: str, lower_bound: int = 0, partial: Any = None, cost_bound: float = 0) -> None:
        super().__init__(reason)
        self.reason = reason
        self.lower_bound = lower_bound
        self.partial = partial
        self.cost_bound = cost_bound

    def __str__(self) -> str:
        bound = f"; no path is shorter than {self.lower_bound}" if self.lower_bound else ""
        bound += f"; no path costs less than {self.cost_bound}" if self.cost_bound else ""
        return f"gave up at {_LIMITS.get(self.reason, self.reason)}{bound}"


def failure(answer: _native.Answer) -> Error:
    """The exception for a request that was not answered."""
    return failure_of({**json.loads(answer.json()), "unlisted": answer.unlisted})


def failure_of(fields: dict[str, Any]) -> Error:
    """Like `failure`, from the answer's JSON."""
    match fields["status"]:
        case "unreachable":
            return NoPath(fields["reason"], fields.get("suggestions", ()), fields.get("unlisted", ()))
        case "stopped":
            return gave_up(fields)
        case _:
            return InputError(fields["message"])


def gave_up(fields: dict[str, Any], partial: Any = None) -> GaveUp:
    """The exception for the JSON of a stopped answer."""
    return GaveUp(fields["reason"], fields.get("lower_bound", 0), partial, fields.get("cost_bound", 0))
