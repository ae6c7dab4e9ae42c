"""Gymnasium environments that run in drone-sim."""

import gymnasium

from drone_sim_gym._connection import SimulatorError
from drone_sim_gym._observations import FlattenWaypointEnv

__all__ = ["FlattenWaypointEnv", "SimulatorError"]

_TASKS = ("QuadX-Hover-v4", "QuadX-Waypoints-v4", "QuadX-Gates-v3", "Fixedwing-Waypoints-v4", "Rocket-Landing-v4")

for _task in _TASKS:
    gymnasium.register(
        f"DroneSim/{_task}",
        entry_point="drone_sim_gym._env:Env",
        vector_entry_point="drone_sim_gym._vector:VectorEnv",
        kwargs={"task": _task},
    )
