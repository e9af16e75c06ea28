"""A Labyrinth bot that runs as a command, and takes the rules from `maze_arena`.

maze labyrinth match --bot 'mine=python3 wire_bot.py'
"""

import maze_arena


def take_turn(state: maze_arena.State, goal: tuple[int, int]) -> object:
    return next(iter(state.moves(to=goal) or state.moves()), None)


maze_arena.run_bot(take_turn)
