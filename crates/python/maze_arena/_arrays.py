"""Stacked observations and actions."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray


def as_actions(actions: ArrayLike, count: int) -> NDArray[np.int64]:
    numbers = np.asarray(actions).astype(np.int64, order="C", casting="same_kind", copy=False)
    if numbers.shape != (count,):
        raise ValueError(f"actions must have shape ({count},), not {numbers.shape}")
    return numbers


def unstack(seen: Any, index: int) -> Any:
    """A copy of one of several stacked observations."""
    if isinstance(seen, dict):
        return {key: array[index].copy() for key, array in seen.items()}
    return seen[index].copy()
