"""A graph's distances as arrays, in the manner of `scipy.sparse.csgraph`."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property
from numbers import Integral
from typing import TYPE_CHECKING, Any, Unpack

from ._collections import collection
from ._errors import GaveUp, InputError, failure
from ._notation import Vertices
from ._progress import meter
from ._puzzle import Puzzle
from ._requests import Options, answered

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class VertexArrays(Puzzle[Any]):
    """The base of `Graph`."""

    @cached_property
    def vertices(self) -> list[Any]:
        """Every vertex, in the order of the arrays. Where they are the whole numbers from 0, that order is theirs."""
        names = self._numbering.states
        return list(names) if self._order is None else [names[number] for number in self._order.tolist()]

    def distance_array(
        self, start: Any = None, *, return_predecessors: bool = False, **options: Unpack[Options]
    ) -> Any:
        """The moves or least cost to each of `vertices` as `float64`, with `inf` where there is no path.

        With `return_predecessors`, a second array has the place of the vertex before each, or -9999 for none. If
        vertices lie beyond `max_depth` or `max_cost`, `GaveUp.partial` is the result with no path to them either.
        """
        return self._arrays(self._loaded.ask(start, None, options, {"distances": True}), return_predecessors)

    def distance_matrix(
        self,
        starts: Iterable[Any] | None = None,
        goals: Iterable[Any] | None = None,
        *,
        return_predecessors: bool = False,
        **options: Any,
    ) -> Any:
        """A row of `distance_array` for each of `starts`, with the columns of `goals`. Each is all vertices by default.

        The limits hold for each row alone, and `progress` counts rows. Predecessors are places in `vertices`.
        """
        import numpy as np

        rows, columns = (self.vertices if ends is None else list(collection(ends)) for ends in (starts, goals))
        # This also refuses an unknown start before any work is done.
        places = self._places(rows), slice(None) if goals is None else self._places(columns)
        lengths, report = np.empty((len(rows), len(columns))), meter(options.pop("progress", None))
        before, reason = np.empty(lengths.shape if return_predecessors else (0, 0), np.int32), None
        for row, place in enumerate(places[0]):
            try:
                arrays = self.distance_array(self.vertices[place], return_predecessors=return_predecessors, **options)
            except GaveUp as stop:
                if stop.partial is None:
                    raise
                arrays, reason = stop.partial, stop.reason
            lengths[row] = (arrays[0] if return_predecessors else arrays)[places[1]]
            if return_predecessors:
                before[row] = arrays[1][places[1]]
            if report is not None:
                report(row + 1)
        result = (lengths, before) if return_predecessors else lengths
        if reason is not None:
            raise GaveUp(reason, partial=result)
        return result

    def _describe(self) -> list[str]:
        return [f"{len(self._numbering.states):,} vertices", *super()._describe()]

    @cached_property
    def _numbering(self) -> Vertices[Any]:
        """The vertices in the engine's order."""
        notation, native = self._loaded.notation, self._loaded.native
        return notation if isinstance(notation, Vertices) else Vertices(answered(native.listed_states()).states())

    @cached_property
    def _order(self) -> NDArray[np.intp] | None:
        """The engine's number for each place in `vertices`, unless the two orders are one."""
        import numpy as np

        names, is_file = self._numbering.states, self._numbering is not self._loaded.notation
        if isinstance(names, range) or not all(is_file or isinstance(name, Integral) for name in names):
            return None
        order = [self._numbering.numbers.get(str(own) if is_file else own, -1) for own in range(len(names))]
        return None if -1 in order else np.array(order, np.intp)

    def _places(self, vertices: list[Any]) -> list[int]:
        places = {name: place for place, name in enumerate(self.vertices)}
        for vertex in vertices:
            if vertex not in places:
                raise InputError(f"the graph has no vertex {vertex!r}")
        return [places[vertex] for vertex in vertices]

    def _arrays(self, answer: Any, return_predecessors: bool) -> Any:
        import numpy as np

        count, order = len(self._numbering.states), self._order
        if (cells := answer.vertex_lengths(count)) is None:
            raise failure(answer)
        result: Any = np.frombuffer(cells) if order is None else np.frombuffer(cells)[order]
        if return_predecessors:
            before = np.frombuffer(answer.predecessors(count), np.int32)
            if order is not None:
                before = np.where(before < 0, before, np.argsort(order)[before.clip(0)])[order].astype(np.int32)
            result = result, before
        if answer.stopped:
            raise GaveUp(answer.stopped, partial=result)
        return result
