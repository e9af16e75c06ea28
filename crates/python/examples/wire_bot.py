"""A Labyrinth bot that runs as a command, and takes the rules from `maze_arena`.

maze labyrinth match --bot 'mine=python3 wire_bot.py'
"""

import json
import sys

from maze_arena import State

for line in sys.stdin.buffer:
    method, arguments = json.loads(line)
    reply: object = "again" if method == "win" else "void"
    if method == "setup":
        goal = arguments[1]["row#"], arguments[1]["column#"]
    elif method == "take-turn":
        state, reply = State.from_json(arguments[0]), "PASS"
        if moves := state.moves(to=goal) or state.moves():
            *slide, (row, column) = moves[0]
            reply = [*slide, {"row#": row, "column#": column}]
    print(json.dumps(reply), flush=True)
