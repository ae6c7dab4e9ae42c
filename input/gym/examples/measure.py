"""Print the steps a second of the hover task, with random actions, for one environment and for batches."""

import itertools
import time
from collections.abc import Callable

import gymnasium as gym

TASK = "drone_sim_gym:DroneSim/QuadX-Hover-v4"
SECONDS = 3


def rate(step: Callable[[], object]) -> float:
    began = time.perf_counter()
    calls = 0
    while (elapsed := time.perf_counter() - began) < SECONDS:
        step()
        calls += 1
    return calls / elapsed


def measure_one() -> float:
    with gym.make(TASK) as env:
        actions = itertools.cycle([env.action_space.sample() for _ in range(61)])

        def step() -> None:
            _, _, terminated, truncated, _ = env.step(next(actions))
            if terminated or truncated:
                env.reset()

        env.reset(seed=1)
        return rate(step)


def measure_batch(count: int) -> float:
    envs = gym.make_vec(TASK, count)
    actions = itertools.cycle([envs.action_space.sample() for _ in range(61)])
    envs.reset(seed=1)
    calls = rate(lambda: envs.step(next(actions)))
    envs.close()
    return count * calls


if __name__ == "__main__":
    print(f"    1: {measure_one():9,.0f} steps/s")
    for count in (64, 1024):
        print(f"{count:5}: {measure_batch(count):9,.0f} steps/s")
