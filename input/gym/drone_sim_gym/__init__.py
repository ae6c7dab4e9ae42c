"""Gymnasium environments that run in drone-sim."""

from drone_sim_gym._connection import SimulatorError

__all__ = ["SimulatorError"]
