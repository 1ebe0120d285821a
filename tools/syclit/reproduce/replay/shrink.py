"""Drops the steps that a failure does not need.

Dropping a step can make a program wrong in itself, so that it fails everywhere. So a subset counts
only if each step in it has what it needs, and the specifications order them just as they did.
"""

from collections.abc import Callable, Sequence

from syclit.reproduce.replay.steps import Step, bits_of, order_of


class Shrinker:
    def __init__(self, steps: Sequence[Step]) -> None:
        """The last step is the one that fails."""
        self.last = steps[-1]
        self.bits = bits_of(steps)
        self.before = order_of(steps, self.bits)
        self.users: dict[Step, list[Step]] = {step: [] for step in steps}
        for step in steps:
            for need in step.needs & self.users.keys():
                self.users[need].append(step)

    def without(self, steps: Sequence[Step], dropped: Sequence[Step]) -> list[Step] | None:
        """None if that would change what the program may expect."""
        gone: set[Step] = set()
        waiting = list(dropped)
        while waiting:
            if (step := waiting.pop()) is self.last:
                return None
            if step not in gone:
                gone.add(step)
                waiting += self.users[step]
        left = [step for step in steps if step not in gone]
        commands = sum(self.bits[step] for step in left if step.queue or step.is_gate)
        now = order_of(left, self.bits)
        matter = (step for step in left if step.queue or step.placed)
        return None if any((now[s] ^ self.before[s]) & commands for s in matter) else left

    def shrink(self, steps: Sequence[Step], fails: Callable[[list[Step]], bool]) -> list[Step]:
        """Tries ever smaller runs of steps, from the end, until no single one can go."""
        left, size = list(steps), max(len(steps) // 2, 1)
        while True:
            count = end = len(left)
            while end > 0:
                start = max(end - size, 0)
                fewer = self.without(left, [s for s in left[start:end] if s is not self.last])
                if fewer and len(fewer) < len(left) and fails(fewer):
                    earlier = set(left[:start])
                    left, start = fewer, sum(step in earlier for step in fewer)
                end = start
            if size == 1 and len(left) == count:
                return left
            size = max(min(size, len(left)) // 2, 1)
