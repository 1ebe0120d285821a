"""Tells a test for another backend or path from one that needs what the device lacks."""

import itertools
import re
from collections.abc import Collection

from lit.BooleanExpression import BooleanExpression

from syclit.backends import BACKENDS

# All that is known of a device from its id.
BACKEND_FEATURES = frozenset((*BACKENDS, "sycl", "direct", "linux"))
_MOST_OTHERS = 10
_CONDITION = re.compile(r"%if (.*?)%\{")


def others_in(expression: str) -> set[str]:
    """The names in a lit expression that are no backend features."""
    tokens = BooleanExpression.tokenize(expression)
    return set(filter(BooleanExpression.isMatchExpression, tokens)) - BACKEND_FEATURES


def settle(expression: str, features: Collection[str]) -> bool:
    """Whether the expression is the same on every device of this backend and path."""
    others = others_in(expression)
    if len(others) > _MOST_OTHERS or any("{{" in name for name in others):
        return False
    known = BACKEND_FEATURES.intersection(features)
    values = {
        BooleanExpression.evaluate(expression, known.union(chosen))
        for count in range(len(others) + 1)
        for chosen in itertools.combinations(others, count)
    }
    return len(values) == 1


def settle_conditions(commands: str, features: Collection[str]) -> bool:
    """Whether these RUN lines have conditions, and the backend features settle each."""
    conditions = _CONDITION.findall(commands)
    return bool(conditions) and all(settle(each, features) for each in conditions)
