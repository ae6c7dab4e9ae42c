"""Learn to hover with Stable-Baselines3's PPO, and save the flight as a take.

python train_hover.py hover.take
drone-sim --play hover.take
"""

import sys
import time

import numpy as np
from stable_baselines3 import PPO
from stable_baselines3.common.vec_env import VecNormalize

from drone_sim_gym.sb3 import BatchVecEnv

TASK = "DroneSim/QuadX-Hover-v4"
GOAL = 1000  # the reward of an episode; a perfect one has 1,166
ROUND = 32_768  # steps between two examinations


def examine(model: PPO, scales: VecNormalize, envs: BatchVecEnv) -> float:
    """Fly one episode in each environment, and return the lowest reward."""
    observations = envs.reset()
    sums = np.zeros(envs.num_envs)
    flying = np.ones(envs.num_envs, bool)
    while flying.any():
        actions, _ = model.predict(scales.normalize_obs(np.asarray(observations)), deterministic=True)
        observations, rewards, ended, _ = envs.step(actions)
        sums += rewards * flying
        flying &= ~ended
    return float(sums.min())


def main(take: str) -> None:
    began = time.perf_counter()
    training = VecNormalize(BatchVecEnv(TASK, num_envs=128))
    trial = BatchVecEnv(TASK, num_envs=16, record=True)
    model = PPO(
        "MlpPolicy",
        training,
        n_steps=32,
        batch_size=1024,
        n_epochs=5,
        learning_rate=2e-3,
        gamma=0.97,
        policy_kwargs={"log_std_init": -1},
        seed=1,
    )
    while (reward := examine(model, training, trial)) < GOAL:
        print(f"{time.perf_counter() - began:5.1f} s, {model.num_timesteps:9,} steps: reward {reward:.0f}")
        model.learn(ROUND, reset_num_timesteps=False)
    print(f"It hovers after {time.perf_counter() - began:.1f} s and {model.num_timesteps:,} steps: reward {reward:.0f}")
    trial.save_take(take)


if __name__ == "__main__":
    main(sys.argv[1] if len(sys.argv) > 1 else "hover.take")
