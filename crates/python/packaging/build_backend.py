"""Maturin's build backend, with the `maze` command added to the wheel.

Maturin builds a module or a program, but not both. A Python entry point would do without this, but
would start an interpreter for every command.
"""

import argparse
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import maturin
from maturin import *  # noqa: F403  # Every hook but `build_wheel` is maturin's own.


def build_wheel(  # type: ignore[no-redef]
    wheel_directory: str,
    config_settings: dict[str, Any] | None = None,
    metadata_directory: str | None = None,
) -> str:
    wheel = [sys.executable, "-m", "wheel"]
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        name = maturin.build_wheel(folder, config_settings, metadata_directory)
        install = ["cargo", "install", "--locked", "--path", "crates/cli", "--root", folder]
        subprocess.check_call([*install, *_cargo_options(config_settings)])
        subprocess.check_call([*wheel, "unpack", scratch / name, "--dest", scratch / "unpacked"])
        (unpacked,) = (scratch / "unpacked").iterdir()
        shutil.copytree(scratch / "bin", unpacked / f"{unpacked.name}.data" / "scripts")
        (packed := scratch / "packed").mkdir()
        subprocess.check_call([*wheel, "pack", unpacked, "--dest-dir", packed])
        (built,) = packed.iterdir()
        shutil.copy(built, wheel_directory)
    return built.name


def _cargo_options(config_settings: dict[str, Any] | None) -> list[str]:
    """The profile and the target that maturin was given, so that the program matches the module."""
    parser = argparse.ArgumentParser(allow_abbrev=False)
    parser.add_argument("--profile")
    parser.add_argument("--target")
    options, _ = parser.parse_known_args(maturin.get_maturin_pep517_args(config_settings))
    return [f"--{name}={value}" for name, value in vars(options).items() if value]
