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
