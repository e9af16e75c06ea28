import os
import subprocess
import sys

import pytest

import maze_arena

DAEMON = """\
(env -i setsid sh -c 'echo $$ > pid.tmp; mv pid.tmp pid; exec sleep 600' >/dev/null 2>&1 &)
until [ -e pid ]; do sleep 0.01; done
"""


@pytest.mark.skipif(sys.platform != "linux", reason="other systems cannot find a daemon")
def test_a_bots_daemon_is_killed_and_our_own_children_are_not(tmp_path, small_maze, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "bot.sh").write_text(DAEMON)
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as running:
        exited = subprocess.Popen(["sh", "-c", "exit 7"])
        os.waitid(os.P_PID, exited.pid, os.WEXITED | os.WNOWAIT)

        maze_arena.run("mine=sh bot.sh", mazes=[small_maze], only=0, timeout=120)

        with pytest.raises(ProcessLookupError):
            os.kill(int((tmp_path / "pid").read_text()), 0)
        assert (running.poll(), exited.wait()) == (None, 7)


@pytest.mark.skipif(sys.platform == "win32", reason="the bot is a shell script")
def test_a_bot_gets_the_variables_and_directory_of_the_moment(tmp_path, small_maze, monkeypatch):
    for folder, value in [("a", "1"), ("a", "2"), ("b", "2")]:
        (tmp_path / folder).mkdir(exist_ok=True)
        monkeypatch.chdir(tmp_path / folder)
        monkeypatch.setenv("VALUE", value)
        maze_arena.run("mine=sh -c 'echo $VALUE > seen'", mazes=[small_maze], only=0, timeout=120)
        assert (tmp_path / folder / "seen").read_text() == f"{value}\n"


FORKED = """\
import os, maze_arena

def supervisor():
    maze_arena.run("mine=sh -c 'echo $PPID > seen'", only=0, timeout=120)
    return open("seen").read()

first = supervisor()
if os.fork() == 0:
    os._exit(supervisor() == first)
assert os.wait()[1] == 0
assert supervisor() == first
"""


@pytest.mark.skipif(sys.platform != "linux", reason="it forks")
def test_a_fork_leaves_its_parents_supervisors_alone(tmp_path):
    subprocess.run([sys.executable, "-c", FORKED], cwd=tmp_path, check=True, timeout=120)
