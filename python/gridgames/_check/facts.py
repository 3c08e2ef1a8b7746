"""What boards show, and the order in which they show the most.

A fact is one trait of an event, or two traits of the same event: "a bounce onto red decides the
answer", "it does so with two pieces carried". Sets of facts are the bits of an int.
"""

import heapq
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

from .problem import Event

Facts = int


class Catalog:
    """Gives each fact a bit, as it is first met."""

    def __init__(self) -> None:
        self._bits: dict[str, Facts] = {}
        self._of_event: dict[Event, Facts] = {}
        self._single_traits: Facts = 0

    def facts(self, events: Iterable[Event]) -> Facts:
        facts = 0
        for event in events:
            facts |= self._of_event.get(event) or self._enter(event)
        return facts

    def names(self, facts: Facts) -> list[str]:
        return [name for name, bit in self._bits.items() if facts & bit]

    def most_telling_first(self, boards: Sequence[Facts]) -> Iterator[int]:
        """Every index once: next is always the board that adds the most to those before it.

        When no board adds anything, all is forgotten, so that other boards show each fact again.
        """
        left = set(range(len(boards)))
        while left:
            for index in self.cover(boards, sorted(left), wanted=-1):
                left.remove(index)
                yield index

    def cover(self, boards: Sequence[Facts], among: Iterable[int], wanted: Facts) -> Iterator[int]:
        """Indices of few boards that show all they can of `wanted`; single traits before pairs."""

        def rank(index: int) -> tuple[int, int, int]:
            new = boards[index] & wanted
            return -(new & self._single_traits).bit_count(), -new.bit_count(), index

        # A board only ever adds less, so a rank in the heap need be renewed only at the top.
        heap = sorted(map(rank, among))
        while heap:
            index = heap[0][-1]
            if not boards[index] & wanted:
                heapq.heappop(heap)
            elif (renewed := rank(index)) != heap[0]:
                heapq.heapreplace(heap, renewed)
            else:
                wanted &= ~boards[index]
                yield index

    def _enter(self, event: Event) -> Facts:
        kind = event[0]
        traits = [f"{name}={value}" for name, value in event._asdict().items()][1:]
        singles = self._bits_of(f"{kind}: {trait}" for trait in traits)
        pairs = self._bits_of(f"{kind}: {one}, {other}" for one, other in combinations(traits, 2))
        self._single_traits |= singles
        self._of_event[event] = singles | pairs
        return singles | pairs

    def _bits_of(self, names: Iterable[str]) -> Facts:
        facts = 0
        for name in names:
            if name not in self._bits:
                self._bits[name] = 1 << len(self._bits)
            facts |= self._bits[name]
        return facts
