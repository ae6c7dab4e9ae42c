"""Turns the simulator's rows of numbers into PyFlyt's observations."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Images = NDArray[np.uint8] | None  # None with no camera
Part = Mapping[str, Any]  # a piece of a row: its name and shape, and its bounds if they are finite


def layout_for(parts: Sequence[Part], image_shape: Sequence[int], context_length: int | None) -> "Layout":
    if all(part["name"] != "target_deltas" for part in parts):
        if context_length is not None:
            raise ValueError("context_length: this task has no targets")
        return Layout(parts)
    targets = _TargetsLayout(parts, image_shape)
    return targets if context_length is None else targets.flattened(context_length)


class Layout:
    """An observation that is the row itself."""

    def __init__(self, parts: Sequence[Part]) -> None:
        sizes = [math.prod(part["shape"]) for part in parts]
        low = np.repeat([part.get("low", -np.inf) for part in parts], sizes)
        high = np.repeat([part.get("high", np.inf) for part in parts], sizes)
        self.row_size: int = sum(sizes)
        self.space: spaces.Space[Any] = spaces.Box(low, high, dtype=np.float64)

    def flattened(self, context_length: int) -> "Layout":
        """Return a layout with no sequence in it. It is this one, if this has none."""
        return self

    def one(self, row: Floats, image: Images) -> Any:
        """Return the observation of one environment."""
        return row

    def many(self, rows: Floats, images: Images) -> Any:
        """Return the observations of a batch, as Gymnasium's vector environments hold them."""
        return rows

    def each(self, rows: Floats, images: Images) -> list[Any]:
        """Return the observations of a batch, one by one."""
        return [self.one(row, None if images is None else images[i]) for i, row in enumerate(rows)]


class _TargetsLayout(Layout):
    """A dictionary, from a row of the attitude, the targets that are left, zeros, and the number that are left."""

    def __init__(self, parts: Sequence[Part], image_shape: Sequence[int]) -> None:
        super().__init__(parts)
        self._parts = parts
        attitude, deltas, _ = parts
        self._attitude_size: int = attitude["shape"][0]
        self._delta_size: int = deltas["shape"][1]
        delta = spaces.Box(deltas.get("low", -np.inf), deltas.get("high", np.inf), (self._delta_size,), np.float64)
        named: dict[str, spaces.Space[Any]] = {
            "attitude": _unbounded(self._attitude_size),
            "target_deltas": spaces.Sequence(delta, stack=True),
        }
        if any(image_shape):
            named["rgba_cam"] = spaces.Box(0, 255, image_shape, np.uint8)
        self.space = spaces.Dict(named)

    def flattened(self, context_length: int) -> Layout:
        return _FlatTargetsLayout(self._parts, self.space, context_length)

    def one(self, row: Floats, image: Images) -> Any:
        deltas = row[self._attitude_size : -1].reshape(-1, self._delta_size)
        return self._name(row[: self._attitude_size], deltas[: int(row[-1])], image)

    def many(self, rows: Floats, images: Images) -> Any:
        deltas = rows[:, self._attitude_size : -1].reshape(len(rows), -1, self._delta_size)
        counts = rows[:, -1].astype(int).tolist()
        left = tuple([targets[:count] for targets, count in zip(deltas, counts, strict=True)])
        return self._name(rows[:, : self._attitude_size].copy(), left, images)

    @staticmethod
    def _name(attitude: Floats, deltas: object, images: Images) -> dict[str, Any]:
        if images is None:
            return {"attitude": attitude, "target_deltas": deltas}
        return {"attitude": attitude, "rgba_cam": images, "target_deltas": deltas}


class _FlatTargetsLayout(Layout):
    """What FlattenWaypointEnv makes of that dictionary, for a whole batch at once."""

    def __init__(self, parts: Sequence[Part], space: spaces.Space[Any], context_length: int) -> None:
        super().__init__(parts)
        self.space, self._flat_size = _flatten_space(space, context_length)

    def one(self, row: Floats, image: Images) -> Any:
        return self.many(row, image)

    def many(self, rows: Floats, images: Images) -> Any:
        return _flatten(rows[..., :-1], self._flat_size, images)


class FlattenWaypointEnv(gymnasium.ObservationWrapper[Any, Any, Any], gymnasium.utils.RecordConstructorArgs):
    """Make one array of the attitude and the next targets, with zeros for those that are missing.

    With a camera, the observation is a dictionary of that array, "state", and the picture, "rgba_cam".
    """

    def __init__(self, env: gymnasium.Env[Any, Any], context_length: int = 2) -> None:
        gymnasium.utils.RecordConstructorArgs.__init__(self, context_length=context_length)
        super().__init__(env)
        self.context_length = context_length
        self.observation_space, self._flat_size = _flatten_space(env.observation_space, context_length)

    def observation(self, observation: Any) -> Any:
        values = np.concatenate([observation["attitude"], observation["target_deltas"].ravel()])
        return _flatten(values, self._flat_size, observation.get("rgba_cam"))


def _flatten_space(space: spaces.Space[Any], context_length: int) -> tuple[spaces.Space[Any], int]:
    """Return the flat space, and the size of its array."""
    named: Mapping[str, Any] = space.spaces if isinstance(space, spaces.Dict) else {}
    if "target_deltas" not in named:
        raise ValueError("only an observation with target_deltas can be flattened")
    if not isinstance(context_length, int | np.integer) or context_length < 0:
        raise ValueError(f"context_length: got {context_length!r}, want a whole number from 0")
    size = named["attitude"].shape[0] + int(context_length) * named["target_deltas"].feature_space.shape[0]
    if "rgba_cam" in named:
        return spaces.Dict(rgba_cam=named["rgba_cam"], state=_unbounded(size)), size
    return _unbounded(size), size


def _flatten(values: Floats, size: int, images: Images) -> Any:
    """Cut or pad the last axis to a size."""
    flat = np.zeros((*values.shape[:-1], size))
    kept = min(size, values.shape[-1])
    flat[..., :kept] = values[..., :kept]
    return flat if images is None else {"rgba_cam": images, "state": flat}


def _unbounded(size: int) -> spaces.Box:
    return spaces.Box(-np.inf, np.inf, (size,), np.float64)
