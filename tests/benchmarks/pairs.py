"""Times us and a peer in turn, so that both see the same machine."""

import statistics
import time
from dataclasses import dataclass


@dataclass
class Row:
    work: str
    peer: str
    ratio: float
    target: float = 0
    at_most: bool = False  # the ratio is a cost: our time over the peer's

    def __str__(self):
        if not self.target:
            return f"{self.work:<44}{self.ratio:>8.2f} x {self.peer}"
        met = self.ratio <= self.target if self.at_most else self.ratio >= self.target
        goal = f"{'at most' if self.at_most else 'at least'} {self.target:g}"
        verdict = "ok" if met else "MISSED"
        return f"{self.work:<44}{self.ratio:>8.2f} x {self.peer:<22}{goal:<14}{verdict}"


def seconds_per_unit(job, round_number, clock):
    start = clock()
    units = job(round_number)
    return (clock() - start) / units


def speedup(ours, peer, pairs=7, clock=time.process_time):
    """The median of peer time over our time. A job takes the round and returns its units of work."""
    return statistics.median(
        seconds_per_unit(peer, number, clock) / seconds_per_unit(ours, number, clock)
        for number in range(pairs)
    )
