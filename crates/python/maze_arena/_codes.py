"""The numbers in the hidden maze's actions and observations."""

FORWARD, LEFT, RIGHT = range(3)

UNKNOWN, OPEN, BLOCKED, GOAL = range(4)
MOUSE = 4
"""The map's code for a mouse that faces north. The next three are east, south and west."""
