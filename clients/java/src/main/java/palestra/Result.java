package palestra;

import java.util.Map;

/**
 * How a match went for an agent.
 *
 * @param ending the game's own word, such as "wipeout", or "forfeit" if an agent failed
 * @param outcome "win", "loss", "draw" or "none"
 * @param status "ok", or how the agent failed
 * @param cause the failure in plain words
 * @param metrics the agent's scores
 */
public record Result(
    String ending, String outcome, String status, String cause, Map<String, Double> metrics) {}
