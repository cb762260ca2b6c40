"""An agent with no memory: it cleans where it stands, or else moves at random."""

from palestra import GameAgent, Observation, Turn, run


class Reflex(GameAgent):
    """Sets the floor of the assignment's scale."""

    def act(self, observation: Observation, turn: Turn) -> str:
        """Follow the two rules."""
        if observation.view["dirt"]:
            return "suck"
        return self.start.random.choice(["north", "east", "south", "west"])


if __name__ == "__main__":
    run(Reflex)
