"""PyFlyt's drone types and drone options, and what they ask of the simulator."""

import dataclasses
import os
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from drone_sim_gym._abstractions import Floats
from drone_sim_gym._pybullet import OWN_VEHICLE, NeedsPyBulletError


@dataclasses.dataclass(frozen=True)
class DroneOptions:
    """The keys of drone_options."""

    drone_model: str | os.PathLike[str]
    control_hz: int = 120
    starting_velocity: ArrayLike = (0.0, 0.0, 0.0)
    starting_fuel_ratio: float | None = None
    use_camera: bool = False
    use_gimbal: bool = False
    camera_angle_degrees: float = 0
    camera_FOV_degrees: float = 90
    camera_position_offset: ArrayLike = (0.0, 0.0, 0.0)
    camera_resolution: tuple[int, int] = (128, 128)  # height and width
    camera_fps: int | None = None
    camera_shading: str = "flat"


USUAL_OPTIONS = {
    "quadx": DroneOptions("cf2x", camera_angle_degrees=20),
    "fixedwing": DroneOptions("fixedwing", starting_velocity=(20, 0, 0), camera_position_offset=(-3, 0, 1)),
    "rocket": DroneOptions(
        "rocket", starting_fuel_ratio=0.05, camera_angle_degrees=30, camera_position_offset=(-1, 0, 3)
    ),
}

_TRACKED_TYPES = ("fixedwing", "rocket")  # whose camera looks at its own vehicle


def read_options(drone_type: str, given: Mapping[str, Any] | None) -> DroneOptions:
    """Return the usual options of a type, with those that were given."""
    changes = dict(given or {})
    if "camera_angle" in changes:  # as PyFlyt's camera example spells it
        changes["camera_angle_degrees"] = changes.pop("camera_angle")
    if changes.pop("model_dir", None) is not None:
        raise NeedsPyBulletError("model_dir, a folder of URDF files,", OWN_VEHICLE)
    known = [field.name for field in dataclasses.fields(DroneOptions)]
    for key in changes:
        if key not in known:
            raise TypeError(f"drone_options has no key {key!r}; use {', '.join(known)}")
    return dataclasses.replace(USUAL_OPTIONS[drone_type], **changes)


def stride(name: str, rate: float, physics_hz: int) -> int:
    """Return the steps of the physics from one event at a rate to the next."""
    if not rate > 0 or rate % 1 or physics_hz % rate:
        raise ValueError(f"{name} is {rate}; use a whole number that divides the physics_hz of {physics_hz}")
    return int(physics_hz // rate)


def describe(
    drone_type: str, options: DroneOptions, position: Floats, attitude: Floats, physics_hz: int
) -> dict[str, object]:
    """Return how one drone starts, as in Member of ui/internal/app/gym/aviary/plan.go."""
    vehicle = os.fspath(options.drone_model)
    return {
        "vehicle": os.path.abspath(vehicle) if vehicle.lower().endswith(".toml") else vehicle,
        "control_hz": physics_hz // stride("control_hz", options.control_hz, physics_hz),
        "position": position,
        "attitude": attitude,
        "velocity": _vector("starting_velocity", options.starting_velocity),
        "camera": _describe_camera(drone_type, options, physics_hz) if options.use_camera else None,
    }


def _describe_camera(drone_type: str, options: DroneOptions, physics_hz: int) -> dict[str, object]:
    """Return a Camera of ui/internal/app/gym/aviary/camera.go."""
    height, width = options.camera_resolution
    return {
        "width": width,
        "height": height,
        "fov": options.camera_FOV_degrees,
        "angle": options.camera_angle_degrees,
        "gimbal": bool(options.use_gimbal),
        "tracking": drone_type in _TRACKED_TYPES,
        "offset": _vector("camera_position_offset", options.camera_position_offset),
        "stride": stride("camera_fps", options.camera_fps or physics_hz, physics_hz),
        "shading": options.camera_shading,
    }


def _vector(name: str, value: ArrayLike) -> Floats:
    vector = np.asarray(value, np.float64)
    if vector.shape != (3,) or not np.isfinite(vector).all():
        raise ValueError(f"{name}: got {value!r}, want three finite numbers")
    return vector
