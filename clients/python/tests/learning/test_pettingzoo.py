"""Games as PettingZoo environments, and its environments as games. They need pettingzoo."""

from __future__ import annotations

import importlib
import importlib.util
import unittest

import numpy as np
from harness import GAMES, FolderTest


@unittest.skipUnless(importlib.util.find_spec("pettingzoo"), "pettingzoo is not installed")
class PettingZooTest(FolderTest):
    def test_api_test_and_seed_test_pass(self) -> None:
        from pettingzoo.test import api_test, seed_test

        from palestra.gym import aec

        for game in ("knights", GAMES / "connect-four", GAMES / "vacuum"):
            with self.subTest(game):
                env = aec.Env(game)
                self.addCleanup(env.close)
                api_test(env, num_cycles=300)
        seed_test(lambda: aec.Env("knights"))

    def test_self_play_gives_the_winner_what_the_loser_loses(self) -> None:
        from palestra.gym import aec

        env = aec.Env(GAMES / "connect-four")
        self.addCleanup(env.close)
        env.reset(seed=1)
        for column in (0, 1, 0, 1, 0, 1, 0):
            env.step(column)
        self.assertEqual(env.rewards, {"seat_1": 1, "seat_2": -1})
        self.assertEqual(env.infos["seat_1"]["ending"], "four_in_a_row")

    def test_its_games_give_the_results_that_they_give_directly(self) -> None:
        for name in ("connect_four_v3", "tictactoe_v3"):
            module = f"pettingzoo.classic.{name}"
            self.write("zoo/game.yaml", f"name: zoo\npettingzoo: {module}\n")
            for seed in (1, 2, 3):
                with self.subTest(name, seed=seed):
                    self.compare(module, seed)

    def compare(self, module: str, seed: int) -> None:
        result, steps = self.play("./zoo", "random", "random", "--seed", seed)
        env = importlib.import_module(module).env()
        env.reset(seed=seed)
        for step in steps:
            self.assertEqual(env.agent_selection, env.possible_agents[step["seat"] - 1])
            env.step(step["action"]["custom"]["move"])
            if seen := step["state"].get("view"):
                np.testing.assert_equal(seen["observation"], env.last()[0]["observation"])
        self.assertTrue(all(env.terminations.values()))
        rewards = [env.rewards[agent] for agent in env.possible_agents]
        self.assertEqual([seat["metrics"]["reward"] for seat in result["seats"]], rewards)
        outcomes = [{1: "win", 0: "draw", -1: "loss"}[reward] for reward in rewards]
        self.assertEqual([seat["outcome"] for seat in result["seats"]], outcomes)
        self.assertIn("frame", steps[-1]["state"])
