"""The numbers in the hidden maze's actions and observations."""

FORWARD, LEFT, RIGHT = range(3)

UNKNOWN, OPEN, BLOCKED, GOAL = range(4)
MOUSE = 4
"""On a map, a mouse that faces north. East, south and west follow."""
