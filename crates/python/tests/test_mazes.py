import json

import gymnasium
import numpy as np
import pytest

import maze_arena
from maze_arena import Mazes, generate

ID = "maze_arena/HiddenMaze-v0"


def layouts(mazes):
    """Each maze in its stored form, without its name."""
    return [json.dumps(maze) for _, maze in json.loads(*mazes.__getnewargs__())]


@pytest.mark.parametrize(
    ("kind", "first"),
    [*((kind, 8) for kind in "scattered corridors loops rooms caves".split()), ("contest", 120)],
)
def test_a_generated_pool_skips_the_standard_suite(kind, first):
    suite = layouts(Mazes.standard("blocks") + Mazes.standard("walls"))
    plain, skipping = generate(kind, count=first + 3), generate(kind, count=3, skip_suite=True)
    assert set(layouts(plain[:first])) <= set(suite)
    assert layouts(skipping) == layouts(plain[first:])
    assert not set(layouts(skipping)) & set(suite)
    assert gymnasium.make(ID, kind=kind, count=3).maze_names == skipping.names


def test_a_named_pool_that_holds_suite_mazes_is_pointed_out():
    with pytest.warns(UserWarning, match="16 of these mazes are in a standard suite"):
        gymnasium.make(ID, mazes=generate(["rooms", "caves"], count=9))


def test_a_split_keeps_small_mazes_apart_across_seeds():
    one, other = (generate("loops", 8, seed, count=1000) for seed in (0, 1))
    assert set(layouts(one)) & set(layouts(other))
    (seen, held_back), (_, unseen) = one.split(), other.split()
    assert not set(layouts(seen)) & set(layouts(unseen + held_back))
    assert len(set(layouts(unseen))) == len(unseen) > 0


def test_a_split_has_about_its_share_and_tests_on_the_suite():
    mazes = generate(count=500)
    seen, unseen = mazes.split(0.3)
    assert len(seen + unseen) == 500
    assert set(mazes.names[:8]) < set(unseen.names)
    assert 120 < len(unseen) < 190
    assert [len(part) for part in mazes.split(0) + mazes.split(1)] == [492, 8, 0, 500]
    with pytest.raises(ValueError, match="from 0 to 1, not 20"):
        mazes.split(20)


def test_a_part_is_shuffled_and_is_divided_again_with_another_salt():
    seen, unseen = generate(["scattered", "caves"], 8, count=500).split()
    assert {name.split("-")[0] for name in unseen[:30].names} == {"scattered", "caves"}
    with pytest.raises(ValueError, match="another salt="):
        seen.split()
    assert 0.15 < len(seen.split(salt=1)[1]) / len(seen) < 0.25


def test_a_turned_or_mirrored_copy_is_a_repeat(tmp_path):
    squares = np.array([list(row) for row in ["    ", "X  X", "   X", "  X "]])
    for turns in range(8):
        copy = np.rot90(squares.T if turns > 3 else squares, turns)
        rows = [f"|{''.join(row)}|" for row in copy]
        (tmp_path / f"{turns}.txt").write_text("\n".join(["______", *rows, "======"]))
    mazes = Mazes.load([tmp_path])
    assert (len(mazes), sum(map(len, mazes.split(1)))) == (8, 1)


def test_sets_are_sliced_joined_and_mixed():
    mixed = generate(["caves", "perfect"], 6, count=2)
    assert layouts(mixed) == layouts(
        generate("caves", 6, count=2) + generate("perfect", 6, count=2)
    )
    assert (mixed[::-2] + mixed[0]).names == ["perfect-001", "caves-001", "caves-000"]
    assert [one.names[0] for one in mixed] == mixed.names
    assert {row["maze"] for row in maze_arena.run("flood-fill", mixed).rows} == set(mixed.names)
    assert gymnasium.make(ID, kind=["caves", "perfect"], size=6, count=2).maze_names == mixed.names
    with pytest.raises(IndexError):
        mixed[4]
    with pytest.raises(ValueError, match="at least one kind"):
        generate([])
