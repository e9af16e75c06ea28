import copy
import pickle
import subprocess
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AutoresetMode

import maze_arena
from maze_arena import BLOCKED, FORWARD, LEFT, MOUSE, OPEN, RIGHT, UNKNOWN

ID = "maze_arena/HiddenMaze-v0"
each_observation = pytest.mark.parametrize("observation", ["window", "sensors", "map"])
each_kind = pytest.mark.parametrize("kind", ["scattered", "braided"])


def started(path, start="sw:e", **settings):
    env = gymnasium.make(ID, mazes=path, **settings)
    return env, env.reset(options={"start": start})[0]


@each_kind
@each_observation
@pytest.mark.parametrize("render_mode", [None, "ansi", "rgb_array"])
def test_gymnasium_accepts_it(kind, observation, render_mode):
    env = gymnasium.make(ID, kind=kind, count=8, observation=observation, render_mode=render_mode)
    check_env(env.unwrapped)


def test_an_episode_by_hand(small_maze):
    env, window = started(small_maze, render_mode="ansi")
    assert ["".join("-.X*"[square] for square in row) for row in window] == [
        "----XXX",
        "-**-XXX",
        "-**.XXX",
        "---.XXX",
        "XXXXXXX",
        "XXXXXXX",
        "XXXXXXX",
    ]
    assert env.render() == "XXXXXX\nX----X\nX-**-X\nX-**-X\nX> --X\nXXXXXX\n"
    steps = [env.step(action)[1:] for action in [FORWARD, FORWARD, LEFT, FORWARD]]
    assert steps == [(-1, False, False, {})] * 3 + [(-1, True, False, {"moves": 3, "shortest": 3})]
    assert env.progress() == {"maze": str(small_maze), "start": "sw:e", "moves": 3, "shortest": 3}


def test_bumps_cost_a_move_and_count_towards_the_limit(small_maze):
    env, first = started(small_maze, "sw:s")
    steps = [env.step(FORWARD) for _ in range(10 * 16)]
    assert all(np.array_equal(step[0], first) for step in steps)
    assert [step[1:4] for step in steps] == [(-1, False, False)] * 159 + [(-1, False, True)]


@each_kind
def test_the_three_observations_agree(kind):
    envs = [
        gymnasium.make(ID, kind=kind, size=8, count=16, observation=observation)
        for observation in ["window", "sensors", "map"]
    ]
    random = np.random.default_rng(0)
    for seed in range(20):
        seen, is_over = [env.reset(seed=seed)[0] for env in envs], False
        while not is_over:
            window, sensors, known = seen
            ((row, column),) = np.argwhere(known >= MOUSE)
            around = np.pad(known, 3, constant_values=BLOCKED)[row : row + 7, column : column + 7]
            turned = np.rot90(around, known[row, column] - MOUSE)
            assert np.array_equal(np.where(turned >= MOUSE, OPEN, turned), window)
            beside = window[[2, 3, 3], [3, 2, 4]]
            walls = np.where(beside == BLOCKED, BLOCKED, OPEN).tolist()
            assert sensors.tolist() == (
                walls if kind == "braided" else [walls[0], UNKNOWN, UNKNOWN]
            )
            action = random.integers(3)
            steps = [env.step(action) for env in envs]
            seen, is_over = [step[0] for step in steps], steps[0][2] or steps[0][3]


@each_observation
def test_unseen_squares_do_not_show(small_maze, tmp_path, observation):
    other = tmp_path / "other.txt"
    other.write_text("______\n|XXXX|\n|   X|\n|    |\n|    |\n======\n")
    one, two = (started(path, observation=observation) for path in [small_maze, other])
    assert np.array_equal(one[1], two[1])
    assert np.array_equal(one[0].step(LEFT)[0], two[0].step(LEFT)[0])


@each_kind
@each_observation
@pytest.mark.parametrize(("count", "limit"), [(3, "max_episode_steps"), (260, "max_actions")])
def test_the_vector_gives_what_single_ones_give(kind, observation, count, limit):
    settings = {
        "mazes": maze_arena.generate(kind, 4, count=9),
        "observation": observation,
        limit: 9,
    }
    native = gymnasium.make_vec(ID, count, **settings)
    singles = gymnasium.make_vec(ID, count, "sync", **settings)
    # A single environment that a wrapper truncates cannot report the episode, and a vector does.
    settings["max_actions"] = settings.pop(limit)
    reporters = gymnasium.make_vec(ID, count, "sync", **settings)
    assert type(native) is maze_arena.HiddenMazeVectorEnv
    assert native.metadata["autoreset_mode"] is AutoresetMode.NEXT_STEP
    assert native.observation_space == singles.observation_space
    assert native.action_space == singles.action_space
    native.action_space.seed(0)
    some = np.arange(count) % 2 == 0
    resets = [(7, {}), (None, {"reset_mask": some}), (list(range(count, 0, -1)), {"maze": 2})]
    steps = []
    for seed, options in resets:
        firsts = [envs.reset(seed=seed, options=dict(options)) for envs in (native, singles)]
        reporters.reset(seed=seed, options=dict(options))
        assert data_equivalence(*firsts, exact=True)
        for _ in range(20_000 // (count + 100)):
            actions = native.action_space.sample()
            wanted = *singles.step(actions)[:4], reporters.step(actions)[4]
            steps.append((native.step(actions), wanted))
    # Compared last, so that a reused array would show.
    assert all(data_equivalence(*pair, exact=True) for pair in steps)
    assert all(any(ours[flag].any() for ours, _ in steps) for flag in (2, 3))


def test_a_pool_holds_the_mazes_of_the_command_line(maze, tmp_path):
    maze(*"mouse generate --kind caves --size 10 --count 5 --seed 3 --out".split(), tmp_path)
    from_files = gymnasium.make_vec(ID, 32, mazes=tmp_path)
    generated = gymnasium.make_vec(ID, 32, kind="caves", size=10, count=5, seed=3)
    assert data_equivalence(from_files.reset(seed=0), generated.reset(seed=0))
    for actions in np.random.default_rng(0).integers(3, size=(200, 32)):
        assert data_equivalence(from_files.step(actions), generated.step(actions))


def test_the_vector_takes_a_numpy_seed():
    envs = gymnasium.make_vec(ID, 16, count=4)
    assert data_equivalence(envs.reset(seed=np.int64(3)), envs.reset(seed=3))


def test_a_folder_may_mix_sizes_and_hold_other_things(small_maze, tmp_path):
    (tmp_path / "notes.md").write_text("Not a maze")
    sealed = "________\n|  X  X|\n| X    |\n|X     |\n|      |\n|      |\n|X    X|\n========"
    (tmp_path / "sealed.txt").write_text(sealed)
    (tmp_path / "wide.txt").write_text("o---o---o---o\n| S       G |\no---o---o---o\n")
    with pytest.warns(UserWarning, match="skipped .*notes.md"):
        env = gymnasium.make(ID, mazes=[tmp_path], observation="map")
    assert env.maze_names == [str(small_maze), str(tmp_path / "wide.txt")]
    known, _ = env.reset(options={"maze": 1})
    assert known.shape == (6, 7)
    assert known[1].tolist() == [BLOCKED, MOUSE, OPEN, UNKNOWN, UNKNOWN, 3, BLOCKED]
    assert (known[2:] == BLOCKED).all()


def test_the_picture_shows_where_the_mouse_faces(small_maze):
    env, _ = started(small_maze, "sw:n", render_mode="rgb_array")
    north = env.render()
    env.step(RIGHT)
    east, square = env.render(), np.s_[64:80, 16:32]
    assert north.shape == (96, 96, 3)
    assert np.array_equal(np.rot90(north[square], -1), east[square])
    assert not np.array_equal(north[square], east[square])


def test_a_copy_goes_on_alone_and_a_pickle_starts_afresh():
    env = gymnasium.make(ID, size=8, count=4)
    first, _ = env.reset(seed=1)
    env.step(LEFT)
    twin, actions = copy.deepcopy(env), [FORWARD, LEFT, FORWARD]
    assert data_equivalence([env.step(a) for a in actions], [twin.step(a) for a in actions])
    assert np.array_equal(pickle.loads(pickle.dumps(env)).reset(seed=1)[0], first)


def test_steps_outside_an_episode_are_refused():
    env = gymnasium.make(ID, count=1, max_actions=1)
    with pytest.raises(ResetNeeded):
        env.step(LEFT)
    env.reset()
    env.step(LEFT)
    with pytest.raises(ResetNeeded):
        env.step(LEFT)
    with pytest.raises(ResetNeeded):
        gymnasium.make_vec(ID, 2, count=1).step([LEFT, LEFT])


@pytest.mark.parametrize("actions", [[1, 3], [1, -1], [1], [[1, 1]], [1.0, 0.5], [1, 2**40]])
def test_bad_actions_move_no_mouse(actions):
    envs = gymnasium.make_vec(ID, 2, count=1, render_mode="ansi")
    envs.reset()
    before = envs.render()
    with pytest.raises((ValueError, TypeError)):
        envs.step(actions)
    assert envs.render() == before


@pytest.mark.parametrize(
    ("settings", "error", "message"),
    [
        ({"kind": "hedge"}, ValueError, "choose one of scattered"),
        ({"size": 7}, ValueError, "even size from 2 to 22"),
        ({"size": 2}, ValueError, "no maze has a start that is off the goal"),
        ({"size": 8.0}, TypeError, "size must be a whole number"),
        ({"count": 10**9}, ValueError, "count must be from 1 to 100000"),
        ({"seed": -1}, ValueError, "seed must be from 0"),
        ({"observation": "pixels"}, ValueError, "choose window, sensors or map"),
        ({"max_actions": 0}, ValueError, "max_actions must be from 1"),
        ({"render_mode": "svg"}, ValueError, "ansi or rgb_array"),
        ({"mazes": "missing.txt"}, FileNotFoundError, "missing.txt"),
        ({"mazes": __file__}, ValueError, "test_hidden_maze.py"),
        ({"mazes": ".", "size": 8}, TypeError, "combined with size"),
        ({"sise": 8}, TypeError, "sise"),
    ],
)
def test_bad_settings_are_explained(settings, error, message):
    with pytest.raises(error, match=message):
        maze_arena.HiddenMazeEnv(**settings)


@pytest.mark.parametrize(
    ("options", "message"),
    [({"maze": 1}, "from 0 to 0"), ({"start": "ne:s"}, "one of sw:n"), ({"start": "up"}, "nw:e")],
)
def test_bad_reset_options_are_explained(small_maze, options, message):
    with pytest.raises(ValueError, match=message):
        gymnasium.make(ID, mazes=small_maze).reset(options=options)


@pytest.mark.parametrize("name", [ID, "maze_arena/Labyrinth-v0"])
def test_episodes_come_from_np_random(name):
    def episodes(env, seed):
        env.np_random = np.random.default_rng(seed)
        return [env.reset()[0] for _ in range(9)]

    for env in [gymnasium.make(name), gymnasium.make_vec(name, 3)]:
        assert data_equivalence(episodes(env, 1), episodes(env, 1))
        assert not data_equivalence(episodes(env, 1), episodes(env, 2))


@pytest.mark.parametrize("mode", AutoresetMode)
def test_make_vec_takes_gymnasiums_own_arguments(mode):
    settings = {"size": 4, "max_episode_steps": -1, "disable_env_checker": True}
    native = gymnasium.make_vec(ID, 5, autoreset_mode=mode.value, **settings)
    singles = gymnasium.make_vec(ID, 5, "sync", {"autoreset_mode": mode}, **settings)
    assert native.metadata["autoreset_mode"] is mode
    assert data_equivalence(native.reset(seed=1), singles.reset(seed=1))
    for actions in np.random.default_rng(0).integers(3, size=(300, 5)):
        step = native.step(actions)
        assert data_equivalence(step, singles.step(actions), exact=True)
        if mode is AutoresetMode.DISABLED and (is_over := step[2] | step[3]).any():
            firsts = [envs.reset(options={"reset_mask": is_over}) for envs in (native, singles)]
            assert data_equivalence(*firsts)


def test_the_time_limit_is_in_the_spec():
    env = gymnasium.wrappers.TimeAwareObservation(gymnasium.make(ID, size=8, count=2), False)
    env.reset()
    assert (env.step(LEFT)[0]["time"], env.max_timesteps) == ([1], 640)


def test_the_frames_of_mixed_mazes_have_one_size(small_maze, tmp_path):
    (tmp_path / "wide.txt").write_text("o---o---o---o\n| S       G |\no---o---o---o\n")
    env = gymnasium.make(ID, mazes=tmp_path, render_mode="rgb_array")
    for maze in range(2):
        env.reset(options={"maze": maze})
        assert env.render().shape == (6 * 16, 7 * 16, 3)


def test_a_step_fills_the_callers_arrays():
    envs, others = (gymnasium.make_vec(ID, 300, size=4) for _ in range(2))
    out = (envs.reset(seed=0)[0], np.empty(300), np.empty(300, bool), np.empty(300, bool))
    others.reset(seed=0)
    windows, rewards, flags, _ = out
    for bad in [out[:3], (windows[1:], *out[1:]), (windows, rewards, flags, flags), (rewards,) * 4]:
        with pytest.raises(ValueError, match="out must be"):
            envs.step([LEFT] * 300, out=bad)
    for actions in np.random.default_rng(0).integers(3, size=(20, 300)):
        assert envs.step(actions, out=out)[0] is windows
        assert data_equivalence(out, others.step(actions)[:4])


@pytest.mark.parametrize(
    "call",
    [
        "maze_arena.generate('perfect', size=64, count=100_000)",
        "maze_arena.HiddenMazeVectorEnv(2**20, kind='perfect', size=64, count=1)",
        "maze_arena.LabyrinthVectorEnv(2**20, goals=10_000)",
    ],
)
@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces RLIMIT_AS")
def test_too_little_memory_is_an_exception(call):
    limit = "resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30))"
    script = f"import maze_arena, resource; {limit}; {call}"
    python = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert python.stderr.splitlines()[-1].startswith("MemoryError: the ")


@pytest.mark.parametrize("name", [ID, "maze_arena/Labyrinth-v0"])
def test_an_unknown_reset_option_is_refused(name):
    for env in [gymnasium.make(name), gymnasium.make_vec(name, 2)]:
        with pytest.raises(ValueError, match="no option of reset is called 'state'"):
            env.reset(options={"state": maze_arena.Game(seed=0).state})


def test_a_vector_reports_each_episode_that_ends(small_maze):
    envs = gymnasium.make_vec(ID, 3, mazes=small_maze, max_actions=4)
    envs.reset(options={"start": "sw:e"})
    turns = [[FORWARD, FORWARD, LEFT], [LEFT, FORWARD, LEFT], [FORWARD, LEFT, LEFT], [0, 0, LEFT]]
    infos = [{key: it.tolist() for key, it in envs.step(turn)[4].items()} for turn in turns]
    first, others = [True, False, False], [False, True, True]
    assert infos == [
        {},
        {},
        {"moves": [3, 0, 0], "_moves": first, "shortest": [3, 0, 0], "_shortest": first},
        {"moves": [0, 3, 4], "_moves": others, "shortest": [0, 3, 3], "_shortest": others},
    ]


@each_observation
def test_threads_change_no_result(observation):
    settings = {"size": 4, "max_actions": 9, "observation": observation}
    one, three = (gymnasium.make_vec(ID, 12_345, threads=it, **settings) for it in (1, 3))
    assert data_equivalence(one.reset(seed=0), three.reset(seed=0))
    for actions in np.random.default_rng(0).integers(3, size=(25, 12_345)):
        assert data_equivalence(one.step(actions), three.step(actions), exact=True)
