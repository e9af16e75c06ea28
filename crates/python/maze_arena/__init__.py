"""The hidden maze and Labyrinth, as learning environments and as batches that score bots."""

from ._native import __version__

__all__ = ["__version__"]
