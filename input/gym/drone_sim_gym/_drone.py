"""One vehicle of an Aviary."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, NoReturn

import numpy as np
from numpy.typing import ArrayLike, NDArray

from drone_sim_gym._abstractions import ControlClass, Floats
from drone_sim_gym._connection import Connection
from drone_sim_gym._drone_options import DroneOptions, stride
from drone_sim_gym._pybullet import NeedsPyBulletError

_POSITION_MODE = 7


class _Pictures(NamedTuple):
    colours: NDArray[np.uint8]
    depths: NDArray[np.float32]
    ids: NDArray[np.int32]


class _OwnMode(NamedTuple):
    make: Callable[[], ControlClass]
    base: int


class Drone:
    """An item of Aviary.drones. A reset of the Aviary replaces it."""

    state: Floats
    """Shape (4, 3): body rates, Euler angles, velocity in the body frame, and position."""
    aux_state: Floats
    """The state of each part in turn, as shares of their ranges."""
    setpoint: Floats
    """It may be replaced, or changed in place. The next step reads it."""
    mode: int

    def __init__(
        self, connection: Connection, index: int, options: DroneOptions, layout: Mapping[str, Any], physics_hz: int
    ) -> None:
        self.Id = index + 1  # in contact_array and segImg
        self.control_period = 1 / options.control_hz
        self.physics_control_ratio = stride("control_hz", options.control_hz, physics_hz)
        self.use_camera = options.use_camera
        self._connection = connection
        self._index = index
        self._resolution = [int(size) for size in options.camera_resolution]
        self._inputs = {mode["number"]: [value["name"] for value in mode["setpoint"]] for mode in layout["modes"]}
        self._own_modes: dict[int, _OwnMode] = {}
        self._controller: ControlClass | None = None
        self._base_mode = -1
        self._command: list[float] | None = None  # the base mode's setpoint, as last worked out
        self._pictures: _Pictures | None = None

    def set_mode(self, mode: int) -> None:
        """Choose a flight mode. The setpoint becomes zeros, but for the place and the height that the mode holds."""
        if mode not in self._inputs and mode not in self._own_modes:
            known = sorted([*self._inputs, *self._own_modes])
            raise ValueError(f"drone {self._index} has no mode {mode!r}; use one of {known}")
        own = self._own_modes.get(mode)
        self.mode = mode
        self._controller = own.make() if own else None
        self._base_mode = own.base if own else mode
        self._command = None

        x, y, z = self.state[3]
        held = {"x": x, "y": y, "z": z}
        if self._base_mode == _POSITION_MODE:
            held["yaw"] = self.state[1, 2]
        self.setpoint = np.array([held.get(name, 0.0) for name in self._inputs[self._base_mode]])

    def register_controller(
        self, controller_id: int, controller_constructor: Callable[[], ControlClass], base_mode: int
    ) -> None:
        """Add a mode whose controller gives the setpoint of one of the vehicle's modes."""
        if base_mode not in self._inputs:
            raise ValueError(f"base_mode is {base_mode!r}; use one of {sorted(self._inputs)}")
        if controller_id <= 0:
            raise ValueError(f"controller_id is {controller_id}; use a number above 0")
        self._own_modes[controller_id] = _OwnMode(controller_constructor, base_mode)

    @property
    def rgbaImg(self) -> NDArray[np.uint8]:
        """The camera's picture, of shape (height, width, 4)."""
        return self._picture().colours

    @property
    def depthImg(self) -> NDArray[np.float32]:
        """Metres along the camera's axis, and inf for the sky, of shape (height, width, 1)."""
        return self._picture().depths

    @property
    def segImg(self) -> NDArray[np.int32]:
        """-1 for the sky, 0 for the floor, or a drone's Id, of shape (height, width, 1)."""
        return self._picture().ids

    def get_joint_info(self) -> NoReturn:
        raise NeedsPyBulletError("get_joint_info", "a vehicle here is one rigid body")

    def _picture(self) -> _Pictures:
        if not self.use_camera:
            raise AttributeError(f'drone {self._index} has no camera: pass drone_options={{"use_camera": True}}')
        if self._pictures is None:
            reply = self._connection.call("aviary.picture", {"drone": self._index})
            self._pictures = _Pictures(
                reply.take(np.uint8, *self._resolution, 4),
                reply.take(np.float32, *self._resolution, 1),
                reply.take(np.int32, *self._resolution, 1),
            )
        return self._pictures

    def _orders(self, armed: bool, physics_steps: int) -> list[float]:
        """Return what the simulator needs for the next steps, as in Aviary.Command of its package aviary."""
        is_due = armed and physics_steps % self.physics_control_ratio == 0
        if self._controller is None:
            self._command = self._checked("setpoint", self.setpoint)
        elif is_due or self._command is None:
            self._command = self._checked("controller's output", self._controller.step(self.state, self.setpoint))
        return [armed, self._base_mode, *self._command]

    def _checked(self, what: str, values: ArrayLike) -> list[float]:
        names = self._inputs[self._base_mode]
        array = np.asarray(values, np.float64)
        if array.shape != (len(names),):
            raise ValueError(
                f"drone {self._index}: its {what} has the shape {array.shape}, "
                f"and mode {self._base_mode} needs {len(names)} values: {', '.join(names)}"
            )
        numbers: list[float] = array.tolist()
        return numbers
