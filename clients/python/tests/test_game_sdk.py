from __future__ import annotations

import contextlib
import io
import json
import random
import unittest
from typing import Any
from unittest import mock

from palestra import Observation, Turn
from palestra._session import PlainError
from palestra.game import Game, RefusalError
from palestra.game._frames import FrameHistory
from palestra.game._mcts import mcts_agent
from palestra.game._session import Session


class Race(Game):
    """A move is a die with so many sides. The first seat to reach the goal wins."""

    def begin(self, goal: int) -> None:
        if goal < 1:
            raise RefusalError("the goal must be positive")
        self.goal = goal
        self.places = [0] * self.seats

    def view(self) -> Any:
        return self.places

    def legal_moves(self) -> list[Any]:
        return [1, 2, 6]

    def apply(self, sides: Any) -> None:
        self.places[self.to_act - 1] += self.random.randint(1, sides)
        if max(self.places) >= self.goal:
            self.finish("goal", winner=self.to_act)
        else:
            self.to_act = self.to_act % self.seats + 1

    def metrics(self, seat: int) -> dict[str, float]:
        return {"place": self.places[seat - 1]}


class Conversation:
    def __init__(self, game_class: type[Game] = Race, **begin: Any) -> None:
        self.session = Session(game_class)
        self.log = io.StringIO()
        self.first = self.say(begin={"seats": 3, "open": True, "settings": {"goal": 20}, **begin})

    def say(self, **message: Any) -> Any:
        with contextlib.redirect_stderr(self.log):
            return json.loads(self.session.answer(json.dumps(message).encode()))

    def apply(self, move: Any, seat: int = 1) -> Any:
        return self.say(apply={"seat": seat, "move": move})


def snapshots(game_class: type[Game] = Race, **begin: Any) -> list[str]:
    conversation = Conversation(game_class, **begin)
    state, found = conversation.first["state"], []
    while state["to_act"]:
        found.append(state["snapshot"])
        state = conversation.apply(6, state["to_act"])["state"]
    return found


class SessionTest(unittest.TestCase):
    def test_chance_comes_from_the_secret_or_else_the_seed(self) -> None:
        class SharedDice(Race):
            def apply(self, sides: int) -> None:
                super().apply(random.randint(1, sides))

        for rules in (Race, SharedDice):
            self.assertEqual(snapshots(rules, seed=1), snapshots(rules, seed=1))
            self.assertNotEqual(snapshots(rules, seed=1), snapshots(rules, seed=2))
            hidden = snapshots(rules, seed=1, secret="ab" * 32)
            self.assertEqual(hidden, snapshots(rules, seed=2, secret="ab" * 32))
            self.assertNotEqual(hidden, snapshots(rules, seed=1))

    def test_a_refused_move_changes_nothing(self) -> None:
        conversation = Conversation()
        for move in (3, None, "6", True, [6], {"6": 6}):
            self.assertIn("not one of the legal", conversation.apply(move)["refusal"]["reason"])
        self.assertIn("refusal", conversation.apply(6, seat=2))
        self.assertEqual(conversation.apply(6.0), Conversation().apply(6))

    def test_apply_gets_the_games_own_move(self) -> None:
        class Pairs(Race):
            def legal_moves(self) -> list[Any]:
                return [(1, 2)]

            def apply(self, move: Any) -> None:
                self.places = [repr(move)] * self.seats

            def metrics(self, seat: int) -> dict[str, float]:
                return {}

        self.assertEqual(Conversation(Pairs).apply([1, 2])["state"]["view"][0], "(1, 2)")

    def test_bad_settings_are_refused(self) -> None:
        refusal = Conversation(settings={"goal": 0}).first
        self.assertEqual(refusal, {"refusal": {"reason": "the goal must be positive"}})

    def test_a_fault_in_the_game_is_a_failure(self) -> None:
        for method, fault, cause in (
            ("apply", lambda self, move: 1 / 0, "ZeroDivisionError"),
            ("apply", lambda self, move: setattr(self, "to_act", 0), "end a match with finish"),
            ("view", lambda self: {1}, "a set cannot be sent as JSON"),
            ("metrics", lambda self, seat: {"place": float("nan")}, "place of seat 1 is nan"),
        ):
            conversation = Conversation()
            with mock.patch.object(Race, method, fault):
                self.assertIn(cause, conversation.apply(6)["failure"]["cause"])
            self.assertIn("Traceback", conversation.log.getvalue())


class SnapshotTest(unittest.TestCase):
    def test_an_agent_plays_on_from_a_copy(self) -> None:
        state = Race.restore(snapshots()[4], random.Random(1))
        before = list(state.places)
        after = state.copy()
        after.apply(1)
        self.assertEqual((state.to_act, state.places), (2, before))
        self.assertEqual((after.to_act, after.places), (3, [before[0], before[1] + 1, before[2]]))

    def test_it_tells_nothing_of_the_rolls_to_come(self) -> None:
        self.assertEqual(snapshots(seed=1)[0], snapshots(secret="ab" * 32)[0])

    def test_a_state_with_another_generator_is_not_sent(self) -> None:
        for keep in (lambda own: own, lambda own: [random.Random(own.random())]):

            class Keeper(Race):
                def begin(self, goal: int, keep: Any = keep) -> None:
                    super().begin(goal)
                    self.dice = keep(self.random)

            conversation = Conversation(Keeper)
            self.assertNotIn("snapshot", conversation.first["state"])
            self.assertIn("random generator", conversation.log.getvalue())

    def test_a_closed_game_has_none(self) -> None:
        self.assertNotIn("snapshot", Conversation(open=False).first["state"])


class FrameTest(unittest.TestCase):
    def test_frames_add_up_to_what_the_game_drew(self) -> None:
        dice = random.Random(1)
        drawn: Any = {layer: [["0"] * 20 for _ in range(20)] for layer in ("rows", "heights")}
        history = FrameHistory()
        shown = {}
        for step, cells in enumerate([400, 2, 0, 2] * 20):
            for _ in range(cells):
                for layer, letters in (("rows", ".#é♞"), ("heights", "0123")):
                    dice.choice(drawn[layer])[dice.randrange(20)] = dice.choice(letters)
            grid = {**drawn, "legend": {"#": {"color": "red"}}}
            update = history.update({"grid": grid, "panels": [grid]})
            sent = update["grid"]
            self.assertEqual(update["panels"], [sent])
            self.assertEqual(("rows" in sent, "legend" in sent), (cells == 400, step == 0))
            for layer in drawn.keys() & sent.keys():
                shown[layer] = [list(row) for row in sent[layer]]
            for change in sent.get("changes", []):
                layer, key = ("rows", "cell") if "cell" in change else ("heights", "height")
                shown[layer][change["row"]][change["column"]] = str(change[key])
            self.assertEqual(shown, drawn)


def mcts(seats: int, **options: str) -> Any:
    return mcts_agent(Race)(mock.Mock(seats=seats, options=options, random=random.Random(1)))


def choose(agent: Any, snapshot: str, time_left: float = 3600) -> tuple[Any, str]:
    turn = Turn(1, time_left, 0, 0)
    return agent.act(Observation(None, [], snapshot), turn), turn.note


class MctsTest(unittest.TestCase):
    def test_it_beats_two_random_rivals_from_the_last_seat(self) -> None:
        agent, rivals, wins = mcts(3, iterations="60"), random.Random(2), 0
        for seed in range(30):
            conversation = Conversation(seed=seed)
            state = conversation.first["state"]
            while seat := state["to_act"]:
                move = rivals.choice(state["legal_moves"])
                if seat == 3:
                    move, _ = choose(agent, state["snapshot"])
                state = conversation.apply(move, seat)["state"]
            wins += state["seats"][2]["rank"] == 1
        self.assertGreaterEqual(wins, 20)  # a third random seat would win about 8

    def test_it_raises_or_lowers_a_teams_metric(self) -> None:
        for metric, want in (("place", 6), ("-place", 1)):
            agent = mcts(1, metric=metric, depth="1")
            self.assertEqual(choose(agent, snapshots(seats=1)[0]), (want, "400 playouts"))

    def test_it_stops_well_within_the_clock(self) -> None:
        snapshot = snapshots()[0]
        with mock.patch("time.monotonic", side_effect=range(2000)) as clock:
            choose(mcts(3, iterations="1000000"), snapshot, time_left=1000)
        self.assertIn(clock.call_count, range(400, 600))

    def test_bad_options_are_named(self) -> None:
        for options in ({"iterations": "0"}, {"depth": "deep"}, {"speed": "1"}):
            with self.assertRaisesRegex(PlainError, next(iter(options))):
                mcts(2, **options)
