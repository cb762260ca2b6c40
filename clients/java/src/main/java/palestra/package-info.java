/**
 * Write agents for Palestra's games: extend {@link palestra.KnightsAgent} or {@link
 * palestra.BelkanAgent}, write its {@code act} method, and call its {@code run} from {@code main}.
 */
package palestra;
