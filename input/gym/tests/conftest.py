"""The tests run the program that DRONE_SIM names, or else build it."""

import os
import subprocess
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parents[1]


@pytest.fixture(scope="session", autouse=True)
def program(tmp_path_factory: pytest.TempPathFactory) -> str:
    if "DRONE_SIM" not in os.environ:
        built = tmp_path_factory.mktemp("program") / "drone-sim.exe"
        subprocess.run(["go", "build", "-o", built, "."], cwd=PACKAGE.parents[1], check=True)
        os.environ["DRONE_SIM"] = str(built)
    os.environ["PYTHONPATH"] = str(PACKAGE)  # for the interpreters that tests start
    return os.environ["DRONE_SIM"]
