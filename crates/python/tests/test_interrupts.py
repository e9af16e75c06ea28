import json
import signal
import subprocess
import sys
import time

import pytest

# Each of these batches would outlast any test. A thread says when it is under way, which it can
# only do if the interpreter lock has been released.
SCRIPT = """
import os, signal, sys, threading, time
from concurrent.futures import ThreadPoolExecutor
from maze_arena import match, run

signal.signal(signal.SIGINT, signal.default_int_handler)

def announce():
    while not os.path.exists("out.jsonl"):
        time.sleep(0.01)
    print("playing", flush=True)

def sleeper(*_):
    time.sleep(1e5)

options = dict(out="out.jsonl", timeout=1e6, rows=False)
threading.Thread(target=announce, daemon=True).start()
try:
    with ThreadPoolExecutor(2) as pool:
        {batch}
except KeyboardInterrupt:
    print("interrupted, and then", match(games=2)["games"])
"""


@pytest.mark.parametrize(
    "batch",
    [
        "match(games=10**12, goals=100, **options)",
        "match(sleeper, **options)",
        "run(sleeper, **options)",
        "run('mute=sleep 100000', max_time=1e6, **options)",
        "match('mute=sleep 100000', executor=pool, **options)",
    ],
)
def test_ctrl_c_stops_a_batch_and_keeps_its_record(tmp_path, batch):
    command = [sys.executable, "-c", SCRIPT.format(batch=batch)]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as python:
        try:
            assert python.stdout.readline() == "playing\n"
            time.sleep(0.2)
            python.send_signal(signal.SIGINT)
            assert python.communicate(timeout=120)[0] == "interrupted, and then 2\n"
        finally:
            python.kill()
    _header, *entries = map(json.loads, (tmp_path / "out.jsonl").read_text().splitlines())
    # The interruption is nobody's fault.
    assert all(entry.get("ejections") == [] for entry in entries)
