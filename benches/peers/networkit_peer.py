"""Times NetworKit's diameters and distance histograms on a word list's graphs, and prints them as JSON."""

import json
import sys
import time
from collections import Counter, defaultdict
from itertools import pairwise
from pathlib import Path

import networkit as nk


def ladder_graph(words: list[str]) -> nk.Graph:
    graph = nk.Graph(len(words))
    patterns: dict[str, list[int]] = defaultdict(list)
    for number, word in enumerate(words):
        for at in range(len(word)):
            alike = patterns[f"{word[:at]}_{word[at + 1 :]}"]
            for other in alike:
                graph.addEdge(other, number)
            alike.append(number)
    return graph


def components(graph: nk.Graph) -> list[nk.Graph]:
    members = nk.components.ConnectedComponents(graph).run().getComponents()
    return [nk.graphtools.subgraphFromNodes(graph, nodes, compact=True) for nodes in members if len(nodes) > 1]


def diameter(graph: nk.Graph) -> int:
    return int(nk.distance.Diameter(graph, algo=nk.distance.DiameterAlgo.EXACT).run().getDiameter()[0])


def histogram(parts: list[nk.Graph]) -> list[int]:
    pairs: Counter[int] = Counter()
    for part in parts:
        within = nk.distance.NeighborhoodFunction(part).run().getNeighborhoodFunction()
        pairs.update({level: int(now - before) // 2 for level, (before, now) in enumerate(pairwise([0, *within]))})
    return [pairs[level] for level in range(len(pairs))]


def main() -> None:
    words = Path(sys.argv[1]).read_text().split()
    graphs = [ladder_graph([word for word in words if len(word) == n]) for n in sorted(set(map(len, words)))]
    parts = [components(graph) for graph in graphs]
    started = time.perf_counter()
    diameters = [diameter(graph) for graph in graphs]
    between = time.perf_counter()
    histograms = [histogram(own) for own in parts]
    ended = time.perf_counter()
    results = {
        "diameter": {"values": diameters, "seconds": between - started},
        "histogram": {"values": histograms, "seconds": ended - between},
    }
    print(json.dumps(results))


if __name__ == "__main__":
    main()
