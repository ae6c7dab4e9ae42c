"""What gymnasium.make returns."""

import os
import struct
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import ArrayLike, NDArray

from drone_sim_gym._batch import Batch
from drone_sim_gym._viewing import RENDER_MODES
from drone_sim_gym._wire import Reply


class Env(gymnasium.Env[Any, Any]):
    """One environment of a task, in a drone-sim process of its own. docs/learning.md lists the options."""

    metadata = {"render_modes": RENDER_MODES}  # noqa: RUF012 (Gymnasium reads it from the class)

    def __init__(self, task: str, context_length: int | None = None, **options: Any) -> None:
        self._batch = Batch(task, options, context_length)
        self.render_mode = self._batch.viewing.render_mode
        self.metadata = {**self.metadata, "render_fps": self._batch.agent_hz}
        self.observation_space = self._batch.layout.space
        self.action_space = self._batch.action_space
        self._action_shape = self._batch.action_space.shape
        self._outcome = struct.Struct(f"<d??{len(self._batch.info_types)}i")

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Any, dict[str, Any]]:
        super().reset(seed=seed)
        observation, _, _, _, info = self._read(self._batch.reset([seed], options, self.np_random))
        return observation, info

    def step(self, action: ArrayLike) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        return self._read(self._batch.step(action, self._action_shape))

    # Before 1.3, Gymnasium types a frame as a free variable, which no method can return.
    def render(self) -> NDArray[np.uint8] | None:  # type: ignore[override, unused-ignore]
        """Return what the vehicle's camera sees, for "rgb_array". The window of "human" needs no call."""
        return self._batch.picture(0) if self.render_mode == "rgb_array" else None

    def save_take(self, path: str | os.PathLike[str]) -> None:
        """Write the latest episode to a new file, for `drone-sim --play`. It needs record=True."""
        self._batch.save_take(path, 0)

    def close(self) -> None:
        self._batch.connection.close()

    def _read(self, reply: Reply) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        """Read what Batch.take_state does, but as plain numbers, which is quicker than arrays of one."""
        batch = self._batch
        reward, terminated, truncated, *values = reply.unpack(self._outcome)
        info = {name: kind(value) for (name, kind), value in zip(batch.info_types.items(), values, strict=True)}
        return batch.layout.one(*batch.take_rows(reply)), reward, terminated, truncated, info
