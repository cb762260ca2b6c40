package palestra;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.GZIPInputStream;
import org.junit.Test;
import palestra.belkan.Cell;
import palestra.belkan.Heading;
import palestra.belkan.Sheet;
import palestra.knights.Move;
import palestra.knights.Position;

/** The SDK's JSON, and its rules against games and traces from the courses' own programs. */
public class SdkTest {
  private static final Path CORPUS =
      Path.of(System.getenv()
          .getOrDefault("PALESTRA_CORPUS", "../../internal/testkit/corpus/testdata"));

  private static List<Integer> integers(Json array) {
    return array.items().stream().map(Json::integer).toList();
  }

  private static int perft(Position position, int depth) {
    List<Move> moves = position.legalMoves();
    return depth == 1
        ? moves.size()
        : moves.stream().mapToInt(move -> perft(position.apply(move), depth - 1)).sum();
  }

  @Test
  public void gamesOfTheCourse() throws IOException {
    List<String> lines = Files.readAllLines(CORPUS.resolve("knights/games.jsonl"));
    assertFalse(lines.isEmpty());
    for (String line : lines) {
      Json game = Json.parse(line);
      List<Integer> counts = new ArrayList<>();
      Position position = Position.start();
      for (Json move : game.get("moves").items()) {
        counts.add(position.legalMoves().size());
        position = position.apply(new Move(integers(move).get(0), integers(move).get(1)));
      }
      assertEquals(integers(game.get("legal_counts")), counts);
      assertTrue(position.isOver() && position.legalMoves().isEmpty());
      assertEquals(
          integers(game.get("captures")), List.of(position.captures(1), position.captures(2)));
      assertEquals(game.get("winner").integer(), position.leader());
    }
  }

  @Test
  public void perftCounts() throws IOException {
    Json all = Json.parse(Files.readString(CORPUS.resolve("knights/perft.json")));
    List<Json> cases = new ArrayList<>(all.get("positions").items());
    cases.add(all.get("start"));
    for (Json one : cases) {
      List<Json> rows = one.get("state").get("ids").items();
      int[] board =
          rows.stream().flatMap(row -> row.items().stream()).mapToInt(Json::integer).toArray();
      Position position = Position.of(board, one.get("ply").integer(), null);
      assertEquals((int) integers(one.get("counts")).get(2), perft(position, 3));
    }
  }

  @Test
  public void illegalMovesAreRefused() {
    int[][] moves = {{100, 0}, {0, 0}, {216, 3}, {200, 0}, {208, 2}, {200, 8}, {200, -1}};
    for (int[] move : moves) {
      assertThrows(
          IllegalArgumentException.class, () -> Position.start().apply(new Move(move[0], move[1])));
    }
  }

  @Test
  public void conesOfTheCourseDrawTheMap() throws IOException {
    String[] words = Files.readString(CORPUS.resolve("belkan/maps/grove24.map")).split("\\s+");
    Path path = CORPUS.resolve("belkan/traces/grove24-seed1-missions.trace.gz");
    String trace;
    try (InputStream stream = new GZIPInputStream(Files.newInputStream(path))) {
      trace = new String(stream.readAllBytes(), StandardCharsets.UTF_8);
    }
    Sheet sheet = new Sheet(24, 24);
    int drawn = 0;
    for (String line : trace.lines().filter(text -> text.startsWith("step")).toList()) {
      String[] step = line.split(" ");
      Cell cell = new Cell(Integer.parseInt(step[13]), Integer.parseInt(step[14]));
      sheet.drawCone(cell, Heading.values()["NESW".indexOf(step[15])], step[9]);
      for (Sheet.Run run : sheet.takeChanges()) {
        assertTrue(words[2 + run.start().row()].startsWith(run.letters(), run.start().column()));
        drawn += run.letters().length();
      }
    }
    assertTrue(drawn > 300);
    assertEquals(Heading.WEST, Heading.NORTH.left());
    assertEquals(5, new Cell(5, 5).distance(new Cell(7, 2)));
  }

  @Test
  public void changesAreRunsWithinRows() {
    Sheet sheet = new Sheet(3, 3);
    sheet.set(new Cell(1, 0), 'ñ');
    sheet.set(new Cell(0, 2), 'S');
    List.of(new Cell(0, 1), new Cell(-1, 0), new Cell(0, 3)).forEach(cell -> sheet.set(cell, 'T'));
    assertEquals(
        List.of(new Sheet.Run(new Cell(0, 1), "TS"), new Sheet.Run(new Cell(1, 0), "#")),
        sheet.takeChanges());
    sheet.set(new Cell(0, 1), 'T');
    assertEquals(List.of(), sheet.takeChanges());
  }

  @Test
  public void json() {
    String source = " {\"a\": [1, -2.5e-1, true, null, {}], \"b\": \"\\\"\\\\\\n\\u00f1€\"}";
    Json json = Json.parse(source);
    assertEquals("[1,-0.25,true,null,{}]", json.get("a").toString());
    assertEquals("\"\\\nñ€", json.get("b").text());
    assertEquals(json, Json.parse(json.toString()));

    List<String> bad =
        new ArrayList<>(List.of("[1,]", "{1:2}", "1 2", "1-", "\"\\x\"", "[".repeat(100_000)));
    for (int length = 0; length < source.length(); length++) {
      bad.add(source.substring(0, length));
    }
    bad.forEach(text -> assertThrows(text, PlainException.class, () -> Json.parse(text)));
  }
}
