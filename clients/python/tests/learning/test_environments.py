"""Gymnasium's environments as games."""

from __future__ import annotations

from typing import Any

import gymnasium
import numpy as np
from harness import FolderTest

CORRIDOR = """
import gymnasium, numpy as np
from gymnasium import spaces

class Corridor(gymnasium.Env):
    metadata = {"render_modes": ["rgb_array"], "render_fps": 1}
    observation_space = spaces.Dict(place=spaces.Discrete(100))
    action_space = spaces.Discrete(3, start=-1)

    def __init__(self, length, render_mode=None):
        self.length, self.render_mode = length, render_mode

    def reset(self, seed=None, options=None):
        super().reset(seed=seed)
        self.place = 0
        return {"place": 0}, {"action_mask": np.array([0, 0, 1], np.int8)}

    def step(self, action):
        self.place += action
        info = {"action_mask": np.array([0, 0, 1], np.int8)}
        return {"place": self.place}, 0.5, self.place == self.length, False, info

    def render(self):
        return np.full((400, 600, 3), (255, 0, 0), np.uint8)

gymnasium.register("Corridor-v0", Corridor)
"""

# It always makes one move.
PUSHER = """
from palestra import GameAgent, run

class Pusher(GameAgent):
    def act(self, observation, turn):
        return {move}

run(Pusher)
"""


class GymnasiumTest(FolderTest):
    def compare(self, env: Any, seed: int, result: Any, steps: list[Any]) -> None:
        """Check that an environment that is stepped directly goes as a record does."""
        env.reset(seed=seed)
        total = 0.0
        for step in steps:
            action = np.asarray(step["action"]["custom"]["move"], env.action_space.dtype)
            observation, reward, terminated, truncated, _ = env.step(action[()])
            total += float(reward)
            if "view" in step["state"]:
                np.testing.assert_array_equal(step["state"]["view"], observation)
        self.assertEqual(result["seats"][0]["metrics"], {"reward": total})
        wanted = "terminated" if terminated else "truncated" if truncated else "turn_limit"
        self.assertEqual(result["ending"], wanted)

    def test_two_keys_make_a_game(self) -> None:
        self.write("cliff/game.yaml", "name: cliff\ngymnasium: CliffWalking-v1\n")
        result, steps = self.play("./cliff", "random", "--seed", 3)
        self.compare(gymnasium.make("CliffWalking-v1"), 3, result, steps)
        self.assertIn("T", steps[0]["state"]["frame"]["text"])

    def test_settings_go_to_the_constructor(self) -> None:
        keys = "{name: lake, gymnasium: FrozenLake-v1, settings: {map_name: 4x4}}"
        self.write("lake/game.yaml", keys)
        result, steps = self.play("./lake", "random", "--seed", 8, "--set", "map_name=8x8")
        self.compare(gymnasium.make("FrozenLake-v1", map_name="8x8"), 8, result, steps)
        self.palestra("replay", "verify", "match.jsonl")

    def test_a_move_may_be_a_vector_and_must_be_in_the_space(self) -> None:
        self.write("swing/game.yaml", "{name: swing, gymnasium: Pendulum-v1, max_turns: 20}")
        self.write("pusher.py", PUSHER.format(move="[1.5]"))
        result, steps = self.play("./swing", "./pusher.py", "--seed", 2)
        self.compare(gymnasium.make("Pendulum-v1"), 2, result, steps)

        self.write("pusher.py", PUSHER.format(move="[3.5]"))
        result, _ = self.play("./swing", "./pusher.py")
        self.assertIn("not in the action space Box(-2.0, 2.0", result["seats"][0]["cause"])

    def test_an_environment_in_the_folder_has_a_mask_and_pixels(self) -> None:
        self.write("corridor/corridor.py", CORRIDOR)
        keys = "{name: corridor, gymnasium: 'corridor:Corridor-v0', settings: {length: 6}}"
        self.write("corridor/game.yaml", keys)
        result, steps = self.play("./corridor", "random")
        self.assertEqual([step["action"]["custom"]["move"] for step in steps], [1] * 6)
        self.assertEqual(result["seats"][0]["metrics"], {"reward": 3})
        self.assertIn("#ff0000", (self.folder / "match.jsonl").read_text())

    def test_an_unknown_environment_is_the_games_failure(self) -> None:
        self.write("typo/game.yaml", "{name: typo, gymnasium: CliffWalker-v1}")
        done = self.palestra("play", "./typo", "random", status=1)
        self.assertIn("`CliffWalker` doesn't exist", done.stderr)
