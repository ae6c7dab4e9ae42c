"""Gymnasium environments that run in drone-sim."""

import gymnasium

from drone_sim_gym._abstractions import ControlClass, WindFieldClass
from drone_sim_gym._aviary import Aviary, AviaryInitException
from drone_sim_gym._connection import SimulatorError
from drone_sim_gym._drone import Drone
from drone_sim_gym._observations import FlattenWaypointEnv
from drone_sim_gym._pybullet import DroneClass, NeedsPyBulletError, loadOBJ, obj_collision, obj_visual

__all__ = [
    "Aviary",
    "AviaryInitException",
    "ControlClass",
    "Drone",
    "DroneClass",
    "FlattenWaypointEnv",
    "NeedsPyBulletError",
    "SimulatorError",
    "WindFieldClass",
    "loadOBJ",
    "obj_collision",
    "obj_visual",
]

_TASKS = ("QuadX-Hover-v4", "QuadX-Waypoints-v4", "QuadX-Gates-v3", "Fixedwing-Waypoints-v4", "Rocket-Landing-v4")

for _task in _TASKS:
    gymnasium.register(
        f"DroneSim/{_task}",
        entry_point="drone_sim_gym._env:Env",
        vector_entry_point="drone_sim_gym._vector:VectorEnv",
        kwargs={"task": _task},
    )
