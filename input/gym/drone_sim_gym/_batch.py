"""Environments of one task in one drone-sim process. The Go side is ui/internal/app/gym/batch.go."""

import os
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode
from numpy.typing import ArrayLike, NDArray

from drone_sim_gym._connection import Connection
from drone_sim_gym._observations import Floats, Images, layout_for
from drone_sim_gym._viewing import Viewing
from drone_sim_gym._wire import Reply

Flags = NDArray[np.bool_]

_SEED_COUNT = 2**64


class State(NamedTuple):
    """How each environment stands."""

    rewards: Floats
    terminated: Flags
    truncated: Flags
    infos: dict[str, NDArray[Any]]
    observations: Any


class Batch:
    """Resets and steps the environments, and reads the replies."""

    def __init__(
        self,
        task: str,
        options: Mapping[str, object],
        context_length: int | None,
        num_envs: int = 1,
        autoreset_mode: AutoresetMode = AutoresetMode.DISABLED,
        cores: int = 0,
    ) -> None:
        options = dict(options)
        self.viewing = Viewing.take_from(options)
        arguments = {
            "task": task,
            "options": options,
            "num_envs": num_envs,
            "cores": cores,
            "autoreset_mode": autoreset_mode.value,
            **self.viewing.describe(),
        }
        self.connection = Connection()
        try:
            described = self.connection.call("batch.make", arguments).value
            self.layout = layout_for(described["parts"], described["image"], context_length)
        except BaseException:
            self.connection.close()
            raise
        self.count = int(num_envs)
        self.agent_hz: int = described["agent_hz"]
        low = np.array(described["action_low"], np.float64)
        high = np.array(described["action_high"], np.float64)
        self.action_space = spaces.Box(low, high, dtype=np.float64)
        self.info_types: dict[str, type] = {info["name"]: bool if info["flag"] else int for info in described["infos"]}
        self._image_shape: list[int] | None = described["image"] if any(described["image"]) else None
        self._begun = False

    def reset(
        self,
        seeds: Sequence[int | None],
        options: Mapping[str, object] | None,
        random: np.random.Generator,
        chosen: Flags | None = None,
    ) -> Reply:
        """Reset some environments, or all. One with no seed goes on from its last, or else draws its first."""
        if len(seeds) != self.count:
            raise ValueError(f"got {len(seeds)} seeds for {self.count} environments")
        if chosen is None:
            chosen = np.ones(self.count, np.bool_)
        if not self._begun and not chosen.all():
            raise ValueError("reset_mask: the first reset must be of every environment")
        seeded = np.full(self.count, not self._begun)
        values = np.zeros(self.count, np.uint64)
        for i, seed in enumerate(seeds):
            if seed is not None:
                seeded[i] = True
                values[i] = _checked_seed(seed)
            elif seeded[i]:
                values[i] = random.integers(_SEED_COUNT, dtype=np.uint64)
        reply = self.connection.call("batch.reset", options, chosen, seeded, values)
        self._begun = True
        return reply

    def step(self, actions: ArrayLike, shape: tuple[int, ...]) -> Reply:
        """Step by actions that must have a shape. The simulator clips them, and refuses NaN."""
        values = np.asarray(actions, np.float64)
        if values.shape != shape:
            raise ValueError(f"the action has the shape {values.shape}, and needs {shape}")
        return self.connection.call("batch.step", None, values)

    def picture(self, index: int) -> NDArray[np.uint8]:
        """Return what one environment's vehicle sees, as rows of red, green and blue, which Gymnasium asks for."""
        reply = self.connection.call("batch.picture", {"index": index})
        return reply.take(np.uint8, *map(int, self.viewing.render_resolution), 4)[..., :3].copy()

    def save_take(self, path: str | os.PathLike[str], index: int) -> None:
        self.connection.call("batch.save", {"index": index, "path": os.path.abspath(path)})

    def take_state(self, reply: Reply) -> State:
        rewards = reply.take(np.float64, self.count)
        terminated = reply.take(np.bool_, self.count)
        truncated = reply.take(np.bool_, self.count)
        values = reply.take(np.int32, self.count, len(self.info_types))
        infos: dict[str, NDArray[Any]] = {
            name: values[:, i].astype(kind) for i, (name, kind) in enumerate(self.info_types.items())
        }
        observations = self.layout.many(*self.take_rows(reply, self.count))
        return State(rewards, terminated, truncated, infos, observations)

    def take_final_observations(self, reply: Reply, state: State) -> dict[int, Any]:
        """Return the last observation of each environment that a step has ended and reset, by its index."""
        ended = np.flatnonzero(state.terminated | state.truncated).tolist()
        return dict(zip(ended, self.layout.each(*self.take_rows(reply, len(ended))), strict=True))

    def take_rows(self, reply: Reply, *count: int) -> tuple[Floats, Images]:
        """Return the numbers and pictures of a count of environments, or with no count of one."""
        rows = reply.take(np.float64, *count, self.layout.row_size)
        if self._image_shape is None:
            return rows, None
        return rows, reply.take(np.uint8, *count, *self._image_shape)


def _checked_seed(seed: object) -> int:
    if not isinstance(seed, int | np.integer) or seed < 0:
        raise ValueError(f"seed: got {seed!r}, want a whole number from 0")
    return int(seed) % _SEED_COUNT
