from importlib.metadata import version

import maze_arena


def test_the_version_is_that_of_the_distribution():
    assert maze_arena.__version__ == version("maze-arena")
