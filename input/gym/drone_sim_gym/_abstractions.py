"""The classes from which a user of an Aviary makes a controller or a wind."""

from abc import ABC, abstractmethod
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
WindField = Callable[[float, Floats], Floats]


class ControlClass(ABC):
    """A flight mode of your own, which gives the setpoint of another mode. See Drone.register_controller."""

    @abstractmethod
    def reset(self) -> None:
        """Forget the past. The Aviary does not call this: it makes a new controller each time the mode is set."""

    @abstractmethod
    def step(self, state: Floats, setpoint: Floats) -> Floats:
        """Return the base mode's setpoint. It is called at the drone's control rate."""


class WindFieldClass(ABC):
    """A wind with a state. The Aviary makes one at each reset, from its wind_type and wind_options."""

    def __init__(self, np_random: np.random.Generator | None = None) -> None:
        self.np_random = np.random.default_rng(np_random)

    @abstractmethod
    def __call__(self, time: float, position: Floats) -> Floats:
        """Return the air's velocity in m/s at each of n positions, both of shape (n, 3), at a time in seconds."""


def sample_wind(field: WindField, time: float, positions: Floats) -> Floats:
    """Ask a wind field, and check its answer."""
    wind = np.asarray(field(time, positions.copy()), np.float64)
    if wind.shape != positions.shape:
        raise ValueError(f"the wind field returned the shape {wind.shape} for positions of shape {positions.shape}")
    wrong = ~np.isfinite(wind).all(axis=1)
    if wrong.any():
        place = positions[wrong][0]
        raise ValueError(f"the wind field returned NaN or infinity for the position {place} at {time:.3f} s")
    return wind
