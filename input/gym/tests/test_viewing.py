"""Pictures of an episode, and the episode as a take."""

import subprocess
from pathlib import Path

import gymnasium as gym
import numpy as np
import pytest
from tasks import GATES, HOVER, TASKS

CLIMB = [0.3, 0, 0, 0.6]


@pytest.mark.parametrize("task", TASKS)
def test_a_picture_has_its_size_and_follows_the_flight(task: str) -> None:
    with gym.make(task, render_mode="rgb_array", render_resolution=(48, 64)) as env:
        env.reset(seed=1)
        first = np.asarray(env.render())
        for _ in range(8):
            env.step(np.full(env.action_space.shape or (), 0.5))
        assert (first.shape, first.dtype) == ((48, 64, 3), np.uint8)
        assert not np.array_equal(first, np.asarray(env.render()))


def test_the_picture_of_the_gates_is_that_of_their_camera() -> None:
    with gym.make(GATES, render_mode="rgb_array", render_resolution=(48, 64), camera_resolution=(48, 64)) as env:
        observation, _ = env.reset(seed=1)
        differs = np.asarray(env.render()) != np.moveaxis(observation["rgba_cam"][:3], 0, -1)
    assert differs.mean() < 0.01


def test_a_window_with_no_display_says_what_works_instead(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.delenv("DISPLAY", raising=False)
    with pytest.raises(ValueError, match=r"no display.*rgb_array"):
        gym.make(HOVER, render_mode="human")


def last_position(program: str, take: Path) -> np.typing.NDArray[np.float64]:
    table = subprocess.run(
        [program, "export", "csv", take, "--sample-rate=120", "--out=-"], check=True, stdout=subprocess.PIPE
    )
    return np.loadtxt(table.stdout.splitlines()[-1:], delimiter=",", usecols=(2, 3, 4))


def test_a_saved_episode_ends_where_the_episode_did(program: str, tmp_path: Path) -> None:
    with gym.make(HOVER, record=True) as env:
        env.reset(seed=1)
        terminated = False
        while not terminated:
            observation, _, terminated, _, _ = env.step(CLIMB)
        env.reset()
        env.get_wrapper_attr("save_take")(tmp_path / "hover.take")
    assert last_position(program, tmp_path / "hover.take") == pytest.approx(observation[10:13], abs=1e-3)


def test_a_batch_saves_the_episode_that_a_step_has_just_ended(program: str, tmp_path: Path) -> None:
    envs = gym.make_vec(HOVER, 20, record=True, autoreset_mode="SameStep")
    envs.reset(seed=1)
    terminated = np.zeros(20, bool)
    while not terminated[3]:
        _, _, terminated, _, infos = envs.step(np.tile(CLIMB, (20, 1)))

    envs.save_take(tmp_path / "fourth.take", 3)
    with pytest.raises(ValueError, match=r"index.*15"):
        envs.save_take(tmp_path / "last.take", 19)
    envs.close()
    assert last_position(program, tmp_path / "fourth.take") == pytest.approx(infos["final_obs"][3][10:13], abs=1e-3)
