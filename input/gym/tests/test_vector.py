"""Many environments: as one batch, and in other processes."""

import copy
from contextlib import closing
from typing import Any

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import AutoresetMode
from tasks import GATES, HOVER, ROCKET, TASKS, WAYPOINTS


def fly(envs: gym.vector.VectorEnv[Any, Any, Any], steps: int = 30) -> list[Any]:
    """Return all that some environments tell, and close them."""
    with closing(envs):
        envs.action_space.seed(1)
        told: list[Any] = [envs.reset(seed=7)]
        copies = copy.deepcopy(told)
        for _ in range(steps):
            told.append(envs.step(envs.action_space.sample()))
            copies.append(copy.deepcopy(told[-1]))
            ended = told[-1][2] | told[-1][3]
            if envs.metadata["autoreset_mode"] is AutoresetMode.DISABLED and ended.any():
                told.append(envs.reset(options={"reset_mask": ended}))
                copies.append(copy.deepcopy(told[-1]))
        assert all(result[0] in envs.observation_space for result in told)
    assert data_equivalence(told, copies, exact=True), "a later step has changed an earlier result"
    return told


CASES: list[tuple[str, dict[str, Any]]] = [
    *[(task, {}) for task in TASKS],
    (WAYPOINTS, {"goal_reach_distance": 3, "use_yaw_targets": True, "goal_reach_angle": 2.5}),
    (WAYPOINTS, {"goal_reach_distance": 3, "context_length": 3}),
    (GATES, {"context_length": 2, "camera_resolution": (6, 8)}),
]


@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize(("task", "options"), CASES)
def test_a_batch_tells_the_same_as_gymnasiums_own(task: str, options: dict[str, Any], mode: AutoresetMode) -> None:
    options = {"max_duration_seconds": 0.3, "vary_mass": 0.2, **options}
    if task == ROCKET:  # Gymnasium hands each environment the rest of a masked reset's options, which turns these off
        options.update(randomize_drop=False, accelerate_drop=False)
    batch = fly(gym.make_vec(task, 3, autoreset_mode=mode, **options))
    one_by_one = fly(gym.make_vec(task, 3, "sync", vector_kwargs={"autoreset_mode": mode}, **options))
    assert any(len(result) == 5 and (result[2] | result[3]).any() for result in batch)
    assert data_equivalence(batch, one_by_one, exact=True)


def test_the_number_of_cores_changes_nothing() -> None:
    assert data_equivalence(fly(gym.make_vec(HOVER, 200, cores=1)), fly(gym.make_vec(HOVER, 200, cores=3)), exact=True)


@pytest.mark.parametrize("start", ["fork", "spawn", "forkserver"])
def test_subprocesses_tell_the_same_as_a_batch(start: str) -> None:
    with gym.make(HOVER) as older:
        envs = gym.make_vec(HOVER, 2, "async", vector_kwargs={"context": start})
        assert data_equivalence(fly(envs), fly(gym.make_vec(HOVER, 2)), exact=True)
        assert older.reset()[0] in older.observation_space


def test_each_environment_may_have_a_seed_or_none() -> None:
    with closing(gym.make_vec(ROCKET, 4)) as envs:
        first, second, third, fourth = envs.reset(seed=[3, None, None, 3])[0]
    assert np.array_equal(first, fourth)
    assert not np.array_equal(second, third)


def test_a_masked_reset_keeps_the_rockets_usual_start() -> None:
    with closing(gym.make_vec(ROCKET, 2)) as envs:
        before = envs.reset(seed=1)[0]
        after = envs.reset(seed=[5, 1], options={"reset_mask": np.array([False, True])})[0]
    assert np.array_equal(after, before[[0, 0]])


def test_wrong_arguments_of_a_batch_are_named() -> None:
    for count in 0, 10**9:
        with pytest.raises(ValueError, match="num_envs"):
            gym.make_vec(HOVER, count)
    with closing(gym.make_vec(HOVER, 2)) as envs:
        with pytest.raises(ValueError, match="must be reset"):
            envs.step(np.zeros((2, 4)))
        wrong: Any
        for wrong, message in ([1], "1 seeds for 2"), ([1, -1], "seed: got -1"):
            with pytest.raises(ValueError, match=message):
                envs.reset(seed=wrong)
        with pytest.raises(ValueError, match="reset_mask"):
            envs.reset(options={"reset_mask": [0, 1]})
        with pytest.raises(ValueError, match="first reset"):
            envs.reset(options={"reset_mask": np.array([True, False])})
        envs.reset()
        with pytest.raises(ValueError, match=r"shape \(4, 2\), and needs \(2, 4\)"):
            envs.step(np.zeros((4, 2)))
        with pytest.raises(ValueError, match="environment 1 is NaN"):
            envs.step([[0, 0, 0, 0], [0, 0, np.nan, 0]])


def test_the_memory_order_of_the_actions_changes_nothing() -> None:
    actions = np.asfortranarray(np.arange(8).reshape(2, 4) / 10)
    with closing(gym.make_vec(HOVER, 2)) as envs:
        envs.reset()
        assert np.array_equal(envs.step(actions)[0][:, 13:17], actions)
