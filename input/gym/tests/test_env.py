"""One environment, as gymnasium.make gives it."""

import copy
import warnings
from typing import Any

import gymnasium as gym
import numpy as np
import pytest
from gymnasium import spaces
from gymnasium.utils.env_checker import check_env, data_equivalence
from tasks import GATES, HOVER, ROCKET, TASKS, WAYPOINTS, WING

from drone_sim_gym import FlattenWaypointEnv, SimulatorError


def box(low: Any, high: Any, *shape: int) -> spaces.Box:
    return spaces.Box(np.array(low, float) * np.ones(shape), np.array(high, float) * np.ones(shape), dtype=np.float64)


def free(size: int) -> spaces.Box:
    return box(-np.inf, np.inf, size)


def route(attitude: int, reach: float, width: int = 3, **more: Any) -> spaces.Dict:
    deltas = spaces.Sequence(box(-reach, reach, width), stack=True)
    return spaces.Dict({"attitude": free(attitude), "target_deltas": deltas, **more})


RATES = box([-np.pi] * 3 + [0], [np.pi] * 3 + [0.8], 4)


@pytest.mark.parametrize(
    ("task", "options", "observations", "actions"),
    [
        (HOVER, {}, free(21), RATES),
        (HOVER, {"angle_representation": "euler", "flight_mode": -1}, free(20), box(0, 0.8, 4)),
        (WAYPOINTS, {}, route(21, 10), RATES),
        (WAYPOINTS, {"use_yaw_targets": True, "flight_dome_size": 7}, route(21, 14, 4), RATES),
        (GATES, {}, route(21, np.inf, rgba_cam=spaces.Box(0, 255, (4, 128, 128), np.uint8)), RATES),
        (WING, {}, route(23, 200), box(-1, 1, 4)),
        (ROCKET, {}, box([-np.inf] * 29 + [0], [np.inf] * 29 + [1], 30), box([-1, -1, -1, 0, 0, -1, -1], 1, 7)),
    ],
)
def test_the_spaces_are_those_of_pyflyt(task: str, options: dict[str, Any], observations: Any, actions: Any) -> None:
    with gym.make(task, **options) as env:
        assert env.observation_space == observations
        assert env.action_space == actions


@pytest.mark.parametrize("task", TASKS)
def test_gymnasium_finds_no_fault(task: str) -> None:
    with gym.make(task) as env, warnings.catch_warnings():
        warnings.simplefilter("error")
        warnings.filterwarnings("ignore", message=".*(infinity|symmetric and normalized)")  # as are PyFlyt's spaces
        check_env(env.unwrapped, skip_render_check=True)  # which would open a window


@pytest.mark.parametrize("task", TASKS)
def test_a_whole_episode_stays_in_its_space_and_is_never_overwritten(task: str) -> None:
    with gym.make(task) as env:
        env.action_space.seed(1)
        observations = [env.reset(seed=1)[0]]
        copies = copy.deepcopy(observations)
        terminated = truncated = False
        while not (terminated or truncated):
            observation, _, terminated, truncated, _ = env.step(env.action_space.sample())
            observations.append(observation)
            copies.append(copy.deepcopy(observation))
        assert all(observation in env.observation_space for observation in observations)
        assert data_equivalence(observations, copies, exact=True)


def test_a_quad_with_no_thrust_hits_the_floor() -> None:
    with gym.make(HOVER, sparse_reward=True) as env:
        observation, info = env.reset(seed=1)
        assert observation[10:13] == pytest.approx([0, 0, 0.97], abs=0.01)
        assert info == {"out_of_bounds": False, "collision": False, "env_complete": False}
        assert env.step([0, 0, 0, 0])[1:4] == (-0.1, False, False)
        while not (result := env.step([0, 0, 0, 0]))[2]:
            pass
        assert result[1:4] == (-100, True, False)
        assert result[4]["collision"] is True


def test_episodes_differ_unless_their_seeds_are_the_same() -> None:
    with gym.make(ROCKET) as first, gym.make(ROCKET) as second:
        assert not np.array_equal(first.reset()[0], second.reset()[0])
        seeded = first.reset(seed=2**70 + 5)[0]
        assert np.array_equal(seeded, second.reset(seed=2**70 + 5)[0])
        following = first.reset()[0]
        assert np.array_equal(following, second.reset()[0])
        assert not np.array_equal(following, seeded)


def test_the_options_of_a_rockets_reset_last_for_that_reset() -> None:
    with gym.make(ROCKET) as env:
        at_rest = env.reset(seed=1, options={})[0]
        falling = env.reset(seed=1, options={"accelerate_drop": True})[0]
        usual = env.reset(seed=1)[0]
    assert at_rest[9:13] == pytest.approx([0, 0, 0, 450], abs=1)
    assert falling[9:12] == pytest.approx([-100, 0, 0], abs=2)
    assert np.linalg.norm(usual[7:10]) == pytest.approx(100, abs=2)
    assert np.linalg.norm(usual[10:12]) > 2


def test_an_action_is_clipped_and_left_as_it_was() -> None:
    action = np.array([np.inf, -50, 1, 7], np.float32)
    with gym.make(HOVER) as env:
        env.reset(seed=1)
        assert env.step(action)[0][13:17].tolist() == [np.pi, -np.pi, 1, 0.8]
    assert action.tolist() == [np.inf, -50, 1, 7]


@pytest.mark.parametrize(
    ("action", "message"),
    [
        ([0, np.nan, 0, 0], "value 1 .* is NaN"),
        ([0, 0, 0], r"shape \(3,\), and needs \(4,\)"),
        ([[0, 0, 0, 0]], r"shape \(1, 4\)"),
        (None, r"shape \(\)"),
    ],
)
def test_a_wrong_action_is_refused_and_changes_nothing(action: Any, message: str) -> None:
    with gym.make(HOVER) as env:
        env.reset(seed=1)
        expected = env.step([0, 0, 0, 0.4])
        env.reset(seed=1)
        with pytest.raises(ValueError, match=message):
            env.step(action)
        assert data_equivalence(env.step([0, 0, 0, 0.4]), expected, exact=True)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"agent_hz": 50}, "agent_hz.*120"),
        ({"agent_hz": "fast"}, "agent_hz"),
        ({"flight_dome_size": np.nan}, "flight_dome_size.*finite"),
        ({"num_targets": 3}, "num_targets.*flight_dome_size"),
        ({"context_length": 2}, "no targets"),
        ({"render_resolution": 480}, "render_resolution"),
        ({"render_resolution": (0, 8)}, "render_resolution"),
        ({"render_shading": "shiny"}, "render_shading.*lit"),
        ({"record": "no"}, "record"),
    ],
)
def test_a_wrong_option_is_named(options: dict[str, Any], message: str) -> None:
    with pytest.raises(ValueError, match=message):
        gym.make(HOVER, **options)


def test_options_may_be_numpy_values_or_whole_floats() -> None:
    options: dict[str, Any] = {"agent_hz": 40.0, "num_targets": np.int64(2), "camera_resolution": np.array([6, 8])}
    with gym.make(GATES, **options) as env:
        observation, _ = env.reset()
    assert observation["rgba_cam"].shape == (4, 6, 8)
    assert observation["target_deltas"].shape == (2, 3)


def test_a_reset_refuses_an_option_that_it_does_not_have() -> None:
    with gym.make(HOVER) as env, pytest.raises(ValueError, match='no option "randomize_drop"'):
        env.reset(options={"randomize_drop": True})
    with gym.make(ROCKET) as env, pytest.raises(ValueError, match="randomize_drop: got yes"):
        env.reset(options={"randomize_drop": "yes"})


def test_a_closed_environment_says_so() -> None:
    env = gym.make(HOVER)
    env.close()
    with pytest.raises(SimulatorError, match="closed"):
        env.reset()


def test_a_target_that_is_reached_leaves_the_observation() -> None:
    with gym.make(WAYPOINTS, goal_reach_distance=20, agent_hz=120) as env:
        env.reset(seed=1)
        steps = [env.step([0, 0, 0, 0.4]) for _ in range(4)]
    assert [len(step[0]["target_deltas"]) for step in steps] == [4, 3, 2, 1]
    assert [step[4]["num_targets_reached"] for step in steps] == [1, 2, 3, 4]


@pytest.mark.parametrize("length", [1, 2, 6])
def test_flattening_keeps_the_next_targets_and_pads_with_zeros(length: int) -> None:
    with gym.make(WAYPOINTS) as env, gym.make(WAYPOINTS, context_length=length) as made_flat:
        whole, _ = env.reset(seed=1)
        wrapped = FlattenWaypointEnv(env, context_length=length)
        values = [*whole["attitude"], *whole["target_deltas"].flat] + [0] * 6
        for flat in wrapped, made_flat:
            assert flat.observation_space == free(21 + 3 * length)
            assert flat.reset(seed=1)[0].tolist() == values[: 21 + 3 * length]


def test_flattening_keeps_a_picture_and_needs_targets() -> None:
    with FlattenWaypointEnv(gym.make(GATES)) as env:
        observation, _ = env.reset()
        assert observation in env.observation_space
        assert observation.keys() == {"rgba_cam", "state"}
    with gym.make(HOVER) as hover, pytest.raises(ValueError, match="target_deltas"):
        FlattenWaypointEnv(hover)
