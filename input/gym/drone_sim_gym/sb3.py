"""Lets Stable-Baselines3 step a whole batch in one process. Only this module needs that library."""

import os
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode
from numpy.typing import NDArray
from stable_baselines3.common.vec_env.base_vec_env import VecEnv, VecEnvIndices, VecEnvObs, VecEnvStepReturn

from drone_sim_gym._batch import State
from drone_sim_gym._vector import VectorEnv

__all__ = ["BatchVecEnv"]

_USUAL_CONTEXT_LENGTH = 2


class BatchVecEnv(VecEnv):
    """Environments such as "DroneSim/QuadX-Hover-v4", with the options of gymnasium.make_vec.

    Targets are flattened as by FlattenWaypointEnv, since the library has no policy for a sequence.
    """

    def __init__(self, env_id: str, num_envs: int = 1, **options: Any) -> None:
        spec = gymnasium.spec(env_id.removeprefix("drone_sim_gym:"))
        if spec.vector_entry_point != f"{VectorEnv.__module__}:{VectorEnv.__name__}":
            raise ValueError(f"{env_id} is not an environment of drone-sim")
        options = spec.kwargs | options
        self._envs = VectorEnv(num_envs=num_envs, autoreset_mode=AutoresetMode.SAME_STEP, **options)
        self._batch = self._envs._batch
        self._batch.layout = self._batch.layout.flattened(_USUAL_CONTEXT_LENGTH)
        self._actions: NDArray[Any] = np.empty(0)
        super().__init__(self._batch.count, self._batch.layout.space, self._batch.action_space)
        self.metadata["render_fps"] = self._batch.agent_hz

    def reset(self) -> VecEnvObs:
        options = self._options[0]
        if any(other != options for other in self._options):
            raise ValueError("the environments of a batch need the same options for a reset")
        state = self._batch.take_state(self._batch.reset(self._seeds, options or None, self._envs.np_random))
        self._reset_seeds()
        self._reset_options()
        self.reset_infos = _split_infos(state)
        observations: VecEnvObs = state.observations
        return observations

    def step_async(self, actions: NDArray[Any]) -> None:
        self._actions = actions

    def step_wait(self) -> VecEnvStepReturn:
        reply = self._batch.step(self._actions, self._envs._action_shape)
        state = self._batch.take_state(reply)
        infos = _split_infos(state, {"TimeLimit.truncated": state.truncated & ~state.terminated})
        for i, observation in self._batch.take_final_observations(reply, state).items():
            infos[i]["terminal_observation"] = observation
        return state.observations, state.rewards.astype(np.float32), state.terminated | state.truncated, infos

    def close(self) -> None:
        self._envs.close()

    def get_images(self) -> list[NDArray[np.uint8]]:
        return list(self._envs.render() or [])

    def save_take(self, path: str | os.PathLike[str], index: int = 0) -> None:
        """Write the latest episode of one of the first 16 environments to a new file. It needs record=True."""
        self._envs.save_take(path, index)

    def get_attr(self, attr_name: str, indices: VecEnvIndices = None) -> list[Any]:
        """Return an attribute of the batch, once for each index."""
        return [getattr(self._envs, attr_name) for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: VecEnvIndices = None) -> None:
        raise AttributeError(f"{attr_name} cannot be set: the environments are not Python objects")

    def env_method(self, method_name: str, *args: Any, indices: VecEnvIndices = None, **kwargs: Any) -> list[Any]:
        raise AttributeError(f"{method_name} cannot be called: the environments are not Python objects")

    def env_is_wrapped(
        self, wrapper_class: type[gymnasium.Wrapper[Any, Any, Any, Any]], indices: VecEnvIndices = None
    ) -> list[bool]:
        return [False for _ in self._get_indices(indices)]


def _split_infos(state: State, more: dict[str, NDArray[Any]] | None = None) -> list[dict[str, Any]]:
    """Return a dictionary for each environment."""
    arrays = state.infos | (more or {})
    columns = [array.tolist() for array in arrays.values()]
    return [dict(zip(arrays, row, strict=True)) for row in zip(*columns, strict=True)]
