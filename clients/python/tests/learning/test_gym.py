"""Palestra's games as Gymnasium environments."""

from __future__ import annotations

import json
import unittest
import warnings
import zlib
from typing import Any

import gymnasium
import numpy as np
from gymnasium.utils.env_checker import check_env
from harness import GAMES, FolderTest

from palestra.gym import RefereeError

# Each action depends on every observation so far, so two matches that differ once go apart.
AGENT = """
import json, zlib
import numpy as np
from palestra import arrays

digest = 0

def policy(observation, mask):
    global digest
    digest = zlib.crc32(observation.tobytes(), digest)
    with open({log!r}, "w") as log:
        log.write(str(digest))
    legal = np.flatnonzero(mask)
    return legal[digest % len(legal)]

arrays.run(policy, json.loads({spaces!r}))
"""

# Its view is the id of its process, in two parts that float32 can hold.
PROCESS_GAME = """
import os
from palestra.game import Game, run

class Process(Game):
    def begin(self): pass
    def view(self): return divmod(os.getpid(), 4096)
    def legal_moves(self): return [0, 1]
    def metrics(self, seat): return {"points": 0}
    def apply(self, move):
        if move == 1:
            raise KeyError("a slip")

run(Process)
"""
PROCESS_YAML = """
{name: process, main: game.py, seats: 1, metrics: [points], max_turns: 2,
 spaces: {actions: 2, observation: [{size: 2, high: 4096}]}}
"""


def play_episode(env: Any, seed: int) -> tuple[int, float, dict[str, Any]]:
    """Play as AGENT does, and return the observations' digest, the return and the last info."""
    observation, info = env.reset(seed=seed)
    digest, total, over = 0, 0.0, False
    while not over:
        digest = zlib.crc32(observation.tobytes(), digest)
        legal = np.flatnonzero(info["action_mask"])
        observation, reward, terminated, truncated, info = env.step(legal[digest % len(legal)])
        total += reward
        over = terminated or truncated
    return digest, total, info


class EnvTest(FolderTest):
    def make(self, name: str, **arguments: Any) -> Any:
        env = gymnasium.make(f"palestra/{name}-v0", **arguments)
        self.addCleanup(env.close)
        return env

    def test_check_env_passes_with_no_warning(self) -> None:
        outside = [("Game", {"game": GAMES / name}) for name in ("connect-four", "vacuum")]
        for name, arguments in [("Knights", {}), ("Belkan", {}), *outside]:
            with self.subTest(name, **arguments), warnings.catch_warnings():
                warnings.simplefilter("error")
                check_env(self.make(name, **arguments).unwrapped)

    def compare(self, env: Any, seed: int, *play: object) -> tuple[float, dict[str, Any]]:
        """Check that an episode and a refereed match agree, and return the episode's end."""
        digest, total, info = play_episode(env, seed)
        log = self.folder / "digest"
        self.write("agent.py", AGENT.format(log=str(log), spaces=json.dumps(env.unwrapped.spaces)))
        result, _ = self.play(*play, "--seed", seed)
        own = next(seat for seat in result["seats"] if seat["agent"] == "me")
        self.assertEqual(int(log.read_text()), digest)
        self.assertEqual(info["ending"], result["ending"])
        for key in ("outcome", "status", "metrics"):
            self.assertEqual(info[key], own[key])
        return total, info

    def test_a_knights_episode_is_the_refereed_match(self) -> None:
        env = self.make("Knights", opponent="greedy", reward={"outcome": 1})
        for seed, agents in [(4, ["me=./agent.py", "greedy"]), (7, ["greedy", "me=./agent.py"])]:
            total, info = self.compare(env, seed, "knights", *agents)
            self.assertEqual((total, info["outcome"]), (-1, "loss"))

    def test_a_belkan_episode_is_the_refereed_match(self) -> None:
        env = self.make("Belkan", settings={"steps": 2500}, reward={"deaths": -2})
        total, info = self.compare(env, 5, "belkan", "me=./agent.py", "--set", "steps=2500")
        self.assertGreater(info["metrics"]["deaths"], 0)
        self.assertEqual(total, -2 * info["metrics"]["deaths"])

    def test_an_outside_games_episode_is_the_refereed_match(self) -> None:
        env = self.make("Game", game=GAMES / "connect-four", opponent="easy", seat=2)
        self.compare(env, 2, GAMES / "connect-four", "easy", "me=./agent.py")
        env = self.make("Game", game=GAMES / "vacuum")
        total, info = self.compare(env, 3, GAMES / "vacuum", "me=./agent.py")
        self.assertGreater(total, 0)
        self.assertAlmostEqual(total, info["metrics"]["cleaned"])

    def test_an_illegal_action_forfeits(self) -> None:
        env = self.make("Knights")
        _, info = env.reset(seed=0)
        _, reward, terminated, _, info = env.step(info["action_mask"].argmin())
        self.assertEqual((reward, terminated, info["status"]), (-1, True, "illegal"))
        with self.assertRaisesRegex(RefereeError, "call reset"):
            env.step(0)
        self.assertEqual(env.reset(seed=0)[1]["seat"], 1)

    def test_render_shows_the_present_state(self) -> None:
        env = self.make("Game", game=GAMES / "vacuum", render_mode="ansi")
        env.reset(seed=1)
        env.step(0)
        self.assertRegex(env.render(), r"(?s)#+.*Battery 249")

    def process_game(self) -> Any:
        self.write("process/game.py", PROCESS_GAME)
        return self.make("Game", game=self.write("process/game.yaml", PROCESS_YAML).parent)

    def test_a_reset_starts_no_process(self) -> None:
        env = self.process_game()
        first, _ = env.reset()
        np.testing.assert_array_equal(env.reset()[0], first)
        self.assertEqual([env.step(0)[3] for _ in range(2)], [False, True])
        np.testing.assert_array_equal(env.reset()[0], first)

    def test_a_games_crash_is_an_error_and_no_reward(self) -> None:
        env = self.process_game()
        env.reset()
        with self.assertRaisesRegex(RefereeError, r"a slip.*game\.py, line"):
            env.step(1)
        env.reset()
        self.assertEqual(env.step(0)[1:4], (0, False, False))

    def test_mistakes_are_named(self) -> None:
        mistakes: list[tuple[dict[str, Any], str]] = [
            ({"game": "chess"}, 'no game called "chess"'),
            ({"settings": {"colour": 1}}, "colour"),
            ({"opponent": "nobody"}, "nobody"),
            ({"reward": {"wins": 1}}, '"wins": choose from outcome, captures'),
            ({"seat": 3}, "from 1 to 2"),
            ({"seats": 3}, "seats"),
        ]
        for arguments, words in mistakes:
            with self.subTest(words), self.assertRaisesRegex((RefereeError, ValueError), words):
                self.make("Knights", **arguments).reset()


class VectorTest(unittest.TestCase):
    def test_each_copy_plays_as_one_environment_does(self) -> None:
        cases = {"Knights": {"opponent": "greedy"}, "Belkan": {"settings": {"steps": 40}}}
        for name, arguments in cases.items():
            with self.subTest(name):
                self.compare(f"palestra/{name}-v0", arguments)

    def compare(self, name: str, arguments: Any) -> None:
        ours = gymnasium.make_vec(name, 3, **arguments)
        plain = gymnasium.make_vec(name, 3, vectorization_mode="sync", **arguments)
        self.addCleanup(ours.close)
        self.addCleanup(plain.close)
        observations, info = ours.reset(seed=10)
        np.testing.assert_array_equal(observations, plain.reset(seed=10)[0])
        random = np.random.default_rng(1)
        endings = 0
        for _ in range(200):
            actions = (info["action_mask"] * random.random(info["action_mask"].shape)).argmax(1)
            *got, info = ours.step(actions)
            *wanted, wanted_info = plain.step(actions)
            np.testing.assert_equal(got, wanted)
            np.testing.assert_equal(info.get("outcome"), wanted_info.get("outcome"))
            endings += int(np.sum(got[2] | got[3]))
        self.assertGreater(endings, 3)

    def test_too_many_copies_are_refused(self) -> None:
        with self.assertRaisesRegex(RefereeError, "from 1 to 1024"):
            gymnasium.make_vec("palestra/Belkan-v0", 1025)
