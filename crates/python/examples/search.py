"""A Labyrinth bot that searches games drawn to fit what it knows, and its score against euclid."""

import functools
import itertools
import math
import sys

import maze_arena
from maze_arena import Game, State

DRAWS, WIDTH, DEPTH = 24, 100, 4

Tile = tuple[int, int]
Move = tuple[int, str, int, Tile]


class Search:
    """For two players. It keeps a game for each goal of the rival's that explains its moves."""

    def setup(self, state: State | None, goal: Tile) -> None:
        if state:  # The rival may move first.
            self.worlds = [play_on(world, None, 1) for world in draw(state, goal)]

    def take_turn(self, state: State, goal: Tile) -> Move | None:
        fitting = [it for it in self.worlds if it.state == state and it.players[0][3] == goal]
        worlds = [it for it in fitting if it.to_move == 0] or draw(state, goal)
        moves = state.moves(to=goal) or sorted(state.moves(), key=lambda it: math.dist(it[3], goal))
        distinct = list({state.after(move): move for move in moves}.values())[:WIDTH]

        def value(move: Move) -> float:
            return sum(lead(play_on(world, move, DEPTH)) for world in worlds)

        best = max(distinct, key=value, default=None)
        self.worlds = [play_on(world, best, 1) for world in worlds]
        return best


def draw(state: State, goal: Tile) -> list[Game]:
    known = Game.from_state(state, goal)
    worlds = (known.redraw(0, seed) for seed in range(DRAWS))
    return list({world.players[1][3]: world for world in worlds}.values())


def play_on(world: Game, move: Move | None, turns: int) -> Game:
    """A copy of `world` after `move`, and then `turns` that each end as near the goal as can be."""
    game = world.copy()
    game.play(game.state.encode_action(move))
    for _ in range(turns):
        if game.to_move is not None:
            state, goal = game.state, game.players[game.to_move][3]
            moves = (move for tile in nearest_first(goal) for move in state.moves(to=tile))
            game.play(state.encode_action(next(moves, None)))
    return game


@functools.cache
def nearest_first(goal: Tile) -> list[Tile]:
    return sorted(itertools.product(range(7), range(7)), key=lambda tile: math.dist(tile, goal))


def lead(game: Game) -> int:
    """Our lead in treasures, where a win counts as two more."""
    ours, theirs = (treasures + 2 * (seat in game.winners) for seat, *_, treasures in game.players)
    return ours - theirs


if __name__ == "__main__":
    games = int(sys.argv[1]) if len(sys.argv) > 1 else 1000
    bot = maze_arena.match([Search, "euclid"], games=games, seed=1)["bots"][0]
    print("{name} scores {score:.3f} against euclid, within {score_interval}".format(**bot))
