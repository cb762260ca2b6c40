"""Measures random steps in Belkan's environments, beside PettingZoo's Connect Four."""

from __future__ import annotations

import os
import statistics
import time
from collections.abc import Callable

import gymnasium
import numpy as np
from pettingzoo.classic.connect_four import connect_four

import palestra.gym  # noqa: F401

ROUNDS = 3
STEPS = 20_000


def connect_four_steps(sampled: bool) -> int:
    env = connect_four.env()
    env.reset(seed=1)
    for draw in np.random.default_rng(1).random(STEPS).tolist():
        observation, _, terminated, _, _ = env.last()
        if terminated:
            env.reset()
            observation = env.last()[0]
        mask = observation["action_mask"]
        if sampled:
            env.step(env.action_space(env.agent_selection).sample(mask))
        else:
            legal = mask.nonzero()[0]
            env.step(legal[int(draw * len(legal))])
    return STEPS


def belkan_steps(sampled: bool) -> int:
    env = gymnasium.make("palestra/Belkan-v0")
    env.reset(seed=1)
    for action in np.random.default_rng(1).integers(10, size=STEPS):
        env.step(env.action_space.sample() if sampled else action)
    env.close()
    return STEPS


def vector_steps(sampled: bool) -> int:
    actions = np.random.default_rng(1).integers(10, size=(STEPS // 10, 64))
    envs = gymnasium.make_vec("palestra/Belkan-v0", 64)
    envs.reset(seed=1)
    for batch in actions:
        envs.step(envs.action_space.sample() if sampled else batch)
    envs.close()
    return actions.size


def measure(work: Callable[[bool], int], sampled: bool) -> tuple[float, float]:
    """Return the steps for each second of CPU time, the referee's too, and of wall time."""
    cpu, wall = sum(os.times()[:4]), time.perf_counter()
    steps = work(sampled)
    return steps / (sum(os.times()[:4]) - cpu), steps / (time.perf_counter() - wall)


def report(sampled: bool) -> None:
    print("Actions from action_space.sample:" if sampled else "Actions drawn beforehand:")
    works = [connect_four_steps, belkan_steps, vector_steps]
    rounds = [[measure(work, sampled) for work in works] for _ in range(ROUNDS)]
    for i, work in enumerate(works):
        print(f"{work.__name__:20}", end="")
        for j, clock in enumerate(["CPU", "wall"]):
            rate = statistics.median(rates[i][j] for rates in rounds)
            ratio = statistics.median(rates[i][j] / rates[0][j] for rates in rounds)
            print(f"{rate:9,.0f} a second of {clock} time ({ratio:.1f} times)", end="")
        print()


if __name__ == "__main__":
    report(sampled=True)
    report(sampled=False)
