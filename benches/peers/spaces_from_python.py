"""A `Space` against a breadth-first search written in Python with a dict and a deque, over the same successor function.

    pip install . && python benches/peers/spaces_from_python.py

Both sides find a shortest path, and every path is checked. The plain search stops as soon as it generates the goal.
The sides take turns, and each keeps its best round. Times are CPU time, and include making the `Space`.
"""

import argparse
import platform
import sys
import time
from collections import deque
from collections.abc import Callable, Hashable, Iterable
from itertools import pairwise
from typing import Any

import wavemeet

Successors = Callable[[Any], Iterable[Any]]


def plain_search(successors: Successors, start: Hashable, goal: Hashable) -> list[Any]:
    parents: dict[Any, Any] = {start: None}
    queue = deque([start])
    while queue:
        state = queue.popleft()
        for near in successors(state):
            if near not in parents:
                parents[near] = state
                if near == goal:
                    path = []
                    while near is not None:
                        path.append(near)
                        near = parents[near]
                    return path[::-1]
                queue.append(near)
    raise LookupError("no path")


def our_search(successors: Successors, start: Hashable, goal: Hashable) -> list[Any]:
    return wavemeet.Space(successors).shortest_path(start, goal).path


def arithmetic(number: int) -> tuple[int, ...]:
    return number + 1, number - 1, number * 2


def jugs(state: tuple[int, int]) -> list[tuple[int, int]]:
    a, b = state
    to_b, to_a = min(a, 5 - b), min(b, 3 - a)
    return [(3, b), (a, 5), (0, b), (a, 0), (a - to_b, b + to_b), (a + to_a, b - to_a)]


def knight(square: tuple[int, int]) -> list[tuple[int, int]]:
    x, y = square
    return [(x + 1, y + 2), (x + 2, y + 1), (x + 2, y - 1), (x + 1, y - 2),
            (x - 1, y - 2), (x - 2, y - 1), (x - 2, y + 1), (x - 1, y + 2)]  # fmt: skip


def pancakes(stack: Any) -> list[Any]:
    return [stack[top::-1] + stack[top + 1 :] for top in range(1, len(stack))]


def lrx(text: str) -> tuple[str, ...]:
    return text[1:] + text[0], text[-1] + text[:-1], text[1] + text[0] + text[2:]


# The work, its successors, start and goal, and how many searches make a round.
RACES: list[tuple[str, Successors, Hashable, Hashable, int]] = [
    ("int: +1, -1, x2 to 100", arithmetic, 1, 100, 2000),
    ("int: +1, -1, x2 to 1,000,003", arithmetic, 1, 1_000_003, 1),
    ("tuple: jugs", jugs, (0, 0), (3, 4), 5000),
    ("tuple: knight to (7, 7)", knight, (0, 0), (7, 7), 500),
    ("tuple: knight to (200, 200)", knight, (0, 0), (200, 200), 1),
    ("tuple: 8 pancakes", pancakes, (0, 2, 4, 6, 1, 7, 3, 5), tuple(range(8)), 1),
    ("str: 5 letters, rotate or swap", lrx, "baedc", "abcde", 1000),
    ("str: 9 letters, rotate or swap", lrx, "baihgfedc", "abcdefghi", 1),
]


def timed(search: Callable[..., list[Any]], times: int, *question: Any) -> tuple[list[Any], float]:
    started = time.process_time()
    for _ in range(times):
        path = search(*question)
    return path, (time.process_time() - started) / times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--rounds", type=int, default=5)
    rounds = parser.parse_args().rounds

    print(f"Python {platform.python_version()} on {platform.machine()}")
    print(f"{'work':32} {'plain, µs':>12} {'Space, µs':>12} {'ratio':>6}")
    for name, successors, start, goal, times in RACES:
        their_best = our_best = float("inf")
        for _ in range(rounds):
            theirs, their_time = timed(plain_search, times, successors, start, goal)
            ours, our_time = timed(our_search, times, successors, start, goal)
            is_legal = all(after in successors(before) for before, after in pairwise(ours))
            if (ours[0], ours[-1], len(ours)) != (start, goal, len(theirs)) or not is_legal:
                sys.exit(f"wrong answer for {name}: {ours}, where the plain search has {theirs}")
            their_best, our_best = min(their_best, their_time), min(our_best, our_time)
        print(f"{name:32} {their_best * 1e6:12,.1f} {our_best * 1e6:12,.1f} {their_best / our_best:6.2f}")


if __name__ == "__main__":
    main()
