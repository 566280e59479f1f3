"""Word ladders from Python: wavemeet against networkx's bidirectional_shortest_path on a prebuilt graph.

    pip install . networkx && python benches/peers/ladders_from_python.py

Both sides answer the same connected pairs, one call a pair on one thread, and every ladder is checked. Set-up is timed
apart. The sides take turns, and each keeps its best round.
"""

import argparse
import gc
import itertools
import platform
import random
import re
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import networkx as nx

import wavemeet

T = TypeVar("T")
Pair = tuple[str, str]


def timed(work: Callable[[], T]) -> tuple[T, float]:
    started = time.perf_counter()
    return work(), time.perf_counter() - started


def build_graph(words: list[str]) -> nx.Graph:
    alike = defaultdict(list)
    for word in words:
        for place in range(len(word)):
            alike[f"{word[:place]}_{word[place + 1 :]}"].append(word)
    graph = nx.Graph()
    graph.add_nodes_from(words)
    graph.add_edges_from(pair for group in alike.values() for pair in itertools.combinations(group, 2))
    return graph


def build_ladders(words: list[str]) -> wavemeet.Words:
    """The puzzle, with the index of each length built: it waits for the first question."""
    ladders = wavemeet.Words(words)
    for word in {len(word): word for word in words}.values():
        ladders.shortest_path(word, word)
    return ladders


def connected_pairs(graph: nx.Graph, count: int, seed: int) -> list[Pair]:
    """Draws evenly from all ordered pairs of different words that a ladder joins."""
    components = sorted(sorted(component) for component in nx.connected_components(graph))
    weights = [len(component) * (len(component) - 1) for component in components]
    chance = random.Random(seed)
    drawn = (chance.sample(component, 2) for component in chance.choices(components, weights, k=count))
    return [(start, goal) for start, goal in drawn]


def check(graph: nx.Graph, pairs: list[Pair], ours: list[list[str]], theirs: list[list[str]]) -> None:
    for pair, ladder, reference in zip(pairs, ours, theirs, strict=True):
        if (ladder[0], ladder[-1]) != pair or len(ladder) != len(reference) or not nx.is_path(graph, ladder):
            sys.exit(f"wrong answer for {pair}: {ladder}, where networkx has {reference}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--list", type=Path, default=Path("/usr/share/dict/american-english-insane"))
    parser.add_argument("--pairs", type=int, default=10_000)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()

    words = sorted(set(re.findall(r"^[a-z]{4,8}$", options.list.read_text(encoding="utf-8"), re.MULTILINE)))
    graph, their_setup = timed(lambda: build_graph(words))
    ladders, our_setup = timed(lambda: build_ladders(words))
    pairs = connected_pairs(graph, options.pairs, options.seed)
    # Neither side should pay for the collector's walks through the graph.
    gc.freeze()

    their_best = our_best = float("inf")
    for _ in range(options.rounds):
        theirs, their_time = timed(lambda: [nx.bidirectional_shortest_path(graph, *pair) for pair in pairs])
        ours, our_time = timed(lambda: [ladders.shortest_path(*pair).path for pair in pairs])
        check(graph, pairs, ours, theirs)
        their_best, our_best = min(their_best, their_time), min(our_best, our_time)

    print(f"Python {platform.python_version()} on {platform.machine()}: {len(words):,} words, {len(pairs):,} pairs")
    for module, setup, best in (nx, their_setup, their_best), (wavemeet, our_setup, our_best):
        name = f"{module.__name__} {module.__version__}"
        print(f"{name:16} set-up {setup:5.2f} s, {best / len(pairs) * 1e6:7.1f} µs a ladder")
    print(f"ratio {their_best / our_best:.1f}")


if __name__ == "__main__":
    main()
