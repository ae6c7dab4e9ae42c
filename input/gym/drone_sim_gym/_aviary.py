"""A world of mixed vehicles, with the names of PyFlyt's Aviary."""

import math
import os
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from drone_sim_gym._abstractions import Floats, WindField, sample_wind
from drone_sim_gym._connection import Connection
from drone_sim_gym._drone import Drone
from drone_sim_gym._drone_options import USUAL_OPTIONS, describe, read_options
from drone_sim_gym._pybullet import OWN_VEHICLE, NeedsPyBulletError
from drone_sim_gym._wire import Reply

Options = Mapping[str, Any]


class AviaryInitException(ValueError):
    """The arguments of an Aviary do not fit together."""


class Aviary:
    """Vehicles in open air above a floor, in a drone-sim process of their own. docs/aviary.md describes it."""

    planeId = 0

    def __init__(
        self,
        start_pos: ArrayLike,
        start_orn: ArrayLike,
        drone_type: str | Sequence[str],
        drone_type_mappings: Mapping[str, type] | None = None,
        drone_options: Options | Sequence[Options | None] | None = None,
        wind_type: Callable[..., WindField] | None = None,
        wind_options: Options | None = None,
        render: bool = False,
        physics_hz: int = 240,
        world_scale: float = 1.0,
        seed: int | None = None,
        np_random: np.random.Generator | None = None,
        *,
        record: bool = False,
    ) -> None:
        if drone_type_mappings:
            raise NeedsPyBulletError("drone_type_mappings", OWN_VEHICLE)
        if seed is not None and np_random is not None:
            raise AviaryInitException("give seed or np_random, not both")
        if wind_type is not None and not callable(wind_type):
            raise AviaryInitException(f"wind_type is {wind_type!r}; use a subclass of WindFieldClass")
        if not physics_hz > 0 or physics_hz % 1:
            raise AviaryInitException(f"physics_hz is {physics_hz}; use a whole number, such as 240")
        self.start_pos = _rows("start_pos", start_pos)
        self.start_orn = _rows("start_orn", start_orn)
        self.num_drones = len(self.start_pos)
        self.physics_hz = int(physics_hz)
        self.physics_period = 1 / physics_hz
        self.np_random = np.random.default_rng(np_random or seed)
        self.wind_type = wind_type
        self.wind_options = wind_options or {}
        self.render = render
        self.world_scale = world_scale  # the floor has no edge, so it changes nothing
        self._record = record
        self._types: list[str] = self._for_each("drone_type", drone_type, AviaryInitException)
        for name in self._types:
            if name not in USUAL_OPTIONS:
                raise AviaryInitException(f"drone_type is {name!r}; use {', '.join(USUAL_OPTIONS)}")
        given: list[Options | None] = self._for_each("drone_options", drone_options, AviaryInitException)
        self._options = [read_options(name, options) for name, options in zip(self._types, given, strict=True)]

        self._connection = Connection()
        try:
            self.reset()
        except BaseException:
            self.disconnect()
            raise

    def reset(self) -> None:
        """Start again from start_pos and start_orn, with new drones in mode 0, new noise and a new wind."""
        reply = self._connection.call("aviary.start", self._plan())
        layouts = reply.value
        self.physics_steps = 0
        self.aviary_steps = 0
        self.elapsed_time = 0.0
        self.drones = [
            Drone(self._connection, index, options, layouts[index], self.physics_hz)
            for index, options in enumerate(self._options)
        ]
        self.updates_per_step = math.lcm(*(drone.physics_control_ratio for drone in self.drones))
        self.step_period = self.updates_per_step / self.physics_hz
        self.contact_array = np.zeros((self.num_drones + 1, self.num_drones + 1), bool)
        self._auxiliary_sizes: list[int] = [layout["auxiliary"] for layout in layouts]
        self._parts: int = sum(layout["parts"] for layout in layouts)
        self._read_state(reply)
        self.set_armed(True)
        for drone in self.drones:
            drone.set_mode(0 if 0 in drone._inputs else -1)  # a vehicle of the user's own may lack mode 0
        self.wind_field: WindField | None = None
        if self.wind_type is not None:
            self.wind_field = self.wind_type(np_random=self.np_random, **self.wind_options)

    def step(self) -> None:
        """Advance by one period of the slowest controller."""
        self.contact_array.fill(False)
        stride = self._stride()
        for _ in range(self.updates_per_step // stride):
            self._advance(stride)
        self.aviary_steps += 1

    def state(self, index: int) -> Floats:
        """Return a drone's body rates, Euler angles, velocity in the body frame and position, as four rows."""
        return self.drones[index].state

    def aux_state(self, index: int) -> Floats:
        """Return the state of a drone's motors, flaps, engine and gimbal."""
        return self.drones[index].aux_state

    @property
    def all_states(self) -> list[Floats]:
        return [drone.state for drone in self.drones]

    @property
    def all_aux_states(self) -> list[Floats]:
        return [drone.aux_state for drone in self.drones]

    @property
    def armed_drones(self) -> list[Drone]:
        return [drone for drone, armed in zip(self.drones, self._armed, strict=True) if armed]

    def set_armed(self, settings: int | Sequence[int]) -> None:
        """Switch the actuators of all drones on or off, or of each by a list. A disarmed drone falls."""
        self._armed = [bool(armed) for armed in self._for_each("settings", settings, ValueError)]

    def set_mode(self, flight_modes: int | Sequence[int]) -> None:
        """Choose the mode of all drones, or of each by a list."""
        modes: list[int] = self._for_each("flight_modes", flight_modes, ValueError)
        for drone, mode in zip(self.drones, modes, strict=True):
            drone.set_mode(mode)

    def set_setpoint(self, index: int, setpoint: ArrayLike) -> None:
        self.drones[index].setpoint = np.asarray(setpoint, np.float64)

    def set_all_setpoints(self, setpoints: Floats | Sequence[ArrayLike]) -> None:
        if len(setpoints) != self.num_drones:
            raise ValueError(f"setpoints has {len(setpoints)} rows for {self.num_drones} drones")
        for index in range(self.num_drones):
            self.set_setpoint(index, setpoints[index])

    def register_wind_field_function(self, wind_field: WindField) -> None:
        """Until the next reset, ask a function of the time and (n, 3) positions for the air's (n, 3) velocities."""
        if not callable(wind_field):
            raise TypeError(f"wind_field is {wind_field!r}; use a function of the time and the positions")
        self.wind_field = wind_field

    def register_all_new_bodies(self) -> None:
        """Do nothing, since no body can be added."""

    def print_all_bodies(self) -> None:
        bodies = {drone.Id: name for drone, name in zip(self.drones, self._types, strict=True)}
        print({self.planeId: "plane", **bodies})

    def save_take(self, path: str | os.PathLike[str]) -> None:
        """Write the flight since the last reset to a new file, for `drone-sim --play`. It needs record=True."""
        self._connection.call("aviary.save", {"path": os.path.abspath(path)})

    def disconnect(self) -> None:
        """End the simulator, and close its window. It may be called again."""
        self._connection.close()

    if not TYPE_CHECKING:  # so that a type checker still finds a wrong name

        def __getattr__(self, name):
            is_in_camel_case = name[:1].islower() and not name.islower()  # as all of PyBullet's functions are
            if is_in_camel_case:
                raise NeedsPyBulletError(f"Aviary.{name}")
            raise AttributeError(f"an Aviary has no attribute {name!r}")

    def _for_each(self, name: str, value: object, error: type[Exception]) -> list[Any]:
        """Return a list with one item for each drone, from such a list or from one value for all."""
        if isinstance(value, np.ndarray):
            value = value.tolist()
        if not isinstance(value, list | tuple):
            return [value] * self.num_drones
        if len(value) != self.num_drones:
            raise error(f"{name} has {len(value)} items for {self.num_drones} drones")
        return list(value)

    def _plan(self) -> dict[str, object]:
        positions = _rows("start_pos", self.start_pos)
        attitudes = _rows("start_orn", self.start_orn)
        if not len(positions) == len(attitudes) == self.num_drones:
            raise AviaryInitException(f"start_pos and start_orn each need a row for each of {self.num_drones} drones")
        fuels = {options.starting_fuel_ratio for options in self._options} - {None}
        if len(fuels) > 1:
            raise AviaryInitException("all drones of an Aviary need the same starting_fuel_ratio")
        return {
            "physics_hz": self.physics_hz,
            "seed": self.np_random.integers(2**63),
            "fuel": fuels.pop() if fuels else None,
            "drones": [
                describe(self._types[index], options, positions[index], attitudes[index], self.physics_hz)
                for index, options in enumerate(self._options)
            ],
            "window": bool(self.render),
            "record": bool(self._record),
        }

    def _stride(self) -> int:
        """Return the steps of the physics that can pass before a wind or a controller in Python must be asked."""
        if self.wind_field is not None:
            return 1
        asked = [drone.physics_control_ratio for drone in self.drones if drone._controller is not None]
        return math.gcd(self.updates_per_step, *asked)

    def _advance(self, steps: int) -> None:
        orders: list[float] = []
        for drone, armed in zip(self.drones, self._armed, strict=True):
            orders += drone._orders(armed, self.physics_steps)
        arrays: list[NDArray[Any]] = [np.array([steps], np.int32), np.array(orders, np.float64)]
        if self.wind_field is not None:
            arrays.append(sample_wind(self.wind_field, self.elapsed_time, self._part_positions))
        self._read_state(self._connection.call("aviary.step", None, *arrays))
        self.physics_steps += steps
        self.elapsed_time = self.physics_steps / self.physics_hz

    def _read_state(self, reply: Reply) -> None:
        """Take the arrays of Aviary.AppendState in ui/internal/app/gym/aviary/aviary.go."""
        numbers = reply.take(np.float64, int(reply.take(np.int32, 1)[0]))
        taken = 12 * self.num_drones
        states = numbers[:taken].reshape(-1, 4, 3)
        for drone, state, size in zip(self.drones, states, self._auxiliary_sizes, strict=True):
            drone.state = state
            drone.aux_state = numbers[taken : taken + size]
            drone._pictures = None
            taken += size
        places = numbers[taken : taken + 3 * self._parts]
        self._part_positions = places.reshape(-1, 3)
        contacts = numbers[taken + len(places) :]
        if len(contacts):
            one, other = contacts.astype(int).reshape(-1, 2).T
            self.contact_array[one, other] = True
            self.contact_array[other, one] = True


def _rows(name: str, value: ArrayLike) -> Floats:
    rows = np.asarray(value, np.float64)
    if rows.ndim != 2 or rows.shape[1] != 3 or len(rows) == 0:
        raise AviaryInitException(f"{name} has the shape {rows.shape}, and needs (n, 3): a row for each drone")
    if not np.isfinite(rows).all():
        raise AviaryInitException(f"{name} holds NaN or infinity")
    return rows
