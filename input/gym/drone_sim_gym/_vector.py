"""What gymnasium.make_vec returns."""

import os
from collections.abc import Mapping, Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from drone_sim_gym._batch import Batch, Flags
from drone_sim_gym._observations import Floats
from drone_sim_gym._viewing import RENDER_MODES


class VectorEnv(gymnasium.vector.VectorEnv[Any, Any, NDArray[Any]]):
    """Environments of a task that one drone-sim process steps together, on at most some cores (0 for all)."""

    def __init__(
        self,
        task: str,
        num_envs: int = 1,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        cores: int = 0,
        context_length: int | None = None,
        **options: Any,
    ) -> None:
        mode = AutoresetMode(autoreset_mode)
        self._batch = Batch(task, options, context_length, num_envs, mode, cores)
        self._resets_at_once = mode is AutoresetMode.SAME_STEP
        self.render_mode = self._batch.viewing.render_mode
        self.metadata = {
            "autoreset_mode": mode,
            "render_modes": RENDER_MODES,
            "render_fps": self._batch.agent_hz,
        }
        self.num_envs = self._batch.count
        self.single_observation_space = self._batch.layout.space
        self.single_action_space = self._batch.action_space
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._action_shape = (self.num_envs, *self._batch.action_space.shape)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        """Reset every environment, or those of options["reset_mask"]. One seed counts up from the first of them."""
        seeds: Sequence[int | None]
        if seed is None:
            seeds = [None] * self.num_envs
        elif isinstance(seed, int | np.integer):
            super().reset(seed=int(seed))
            seeds = range(int(seed), int(seed) + self.num_envs)
        else:
            seeds = seed

        chosen = np.ones(self.num_envs, np.bool_)
        if options is not None and "reset_mask" in options:
            chosen = np.asarray(options["reset_mask"])
            if chosen.dtype != np.bool_ or chosen.shape != (self.num_envs,):
                raise ValueError(f"reset_mask: want a bool for each of {self.num_envs} environments")
            options = {name: value for name, value in options.items() if name != "reset_mask"} or None

        state = self._batch.take_state(self._batch.reset(seeds, options, self.np_random, chosen))
        return state.observations, _only(state.infos, chosen)

    def step(self, actions: ArrayLike) -> tuple[Any, Floats, Flags, Flags, dict[str, Any]]:
        reply = self._batch.step(actions, self._action_shape)
        state = self._batch.take_state(reply)
        infos = _only(state.infos, np.ones(self.num_envs, np.bool_))
        if self._resets_at_once and (finals := self._batch.take_final_observations(reply, state)):
            self._add_finals(infos, finals, state.infos, state.terminated | state.truncated)
        return state.observations, state.rewards, state.terminated, state.truncated, infos

    # The type of a frame is as for Env.render.
    def render(self) -> tuple[NDArray[np.uint8], ...] | None:  # type: ignore[override, unused-ignore]
        """Return a picture of each environment, for "rgb_array". The window of "human" shows the first."""
        if self.render_mode != "rgb_array":
            return None
        return tuple(self._batch.picture(index) for index in range(self.num_envs))

    def save_take(self, path: str | os.PathLike[str], index: int = 0) -> None:
        """Write the latest episode of one of the first 16 environments to a new file. It needs record=True."""
        self._batch.save_take(path, index)

    def close_extras(self, **_: Any) -> None:
        if hasattr(self, "_batch"):  # Gymnasium also closes one whose arguments were refused
            self._batch.connection.close()

    def _add_finals(
        self, infos: dict[str, Any], finals: Mapping[int, Any], values: Mapping[str, NDArray[Any]], ended: Flags
    ) -> None:
        """Move what tells of ended episodes to final_info. A new episode's values are all zero."""
        observations = np.full(self.num_envs, None, object)
        for i, observation in finals.items():
            observations[i] = observation
        infos.update(final_obs=observations, _final_obs=ended.copy())
        infos.update(final_info=_only(values, ended), _final_info=ended.copy())
        for name in values:
            infos[name][ended] = 0


def _only(values: Mapping[str, NDArray[Any]], told: Flags) -> dict[str, Any]:
    """Return the infos of some environments as Gymnasium holds them: each array with its mask, "_NAME"."""
    infos = {}
    for name, array in values.items():
        infos[name] = array * told
        infos["_" + name] = told.copy()
    return infos
