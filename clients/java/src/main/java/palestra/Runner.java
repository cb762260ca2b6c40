package palestra;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** The protocol as JSON lines: with a referee that started us, or one that we start. */
final class Runner {
  private static final boolean STARTED_BY_REFEREE = "1".equals(System.getenv("PALESTRA_STDIO"));

  private Runner() {}

  /** Keeps stdin and stdout for the protocol, and sends whatever is printed to stderr. */
  static void takeStreams() {
    if (STARTED_BY_REFEREE) {
      System.setIn(InputStream.nullInputStream());
      System.setOut(System.err);
    }
  }

  /** Plays, and exits whatever threads the agent has left running. */
  static void run(String game, Function<Start, ? extends BaseAgent> factory, String[] args) {
    int status = 1;
    try {
      status = play(new Session(game, factory), game, args);
    } catch (PlainException e) {
      System.err.println(e.getMessage());
    } catch (Throwable e) {
      e.printStackTrace();
      System.err.println("It crashed with " + e); // the referee quotes the last line
    }
    System.exit(status);
  }

  private static int play(Session session, String game, String[] args) throws InterruptedException {
    if (STARTED_BY_REFEREE) {
      InputStream incoming = new FileInputStream(FileDescriptor.in);
      converse(session, incoming, new FileOutputStream(FileDescriptor.out));
      return 0;
    }
    if (!environment("PALESTRA_LISTEN", "").isEmpty()) {
      throw new PlainException(
          "a Java agent does not serve gRPC itself: pass its folder to `palestra agent serve`");
    }
    Process referee = startReferee(game, args);
    try (OutputStream outgoing = referee.getOutputStream()) {
      converse(session, referee.getInputStream(), outgoing);
    } catch (IOException expected) {
      // The referee has gone first.
    } finally {
      referee.waitFor(); // so that its report comes before a stack trace
    }
    return referee.exitValue();
  }

  private static Process startReferee(String game, String[] args) {
    String program = environment("PALESTRA_BIN", "palestra");
    List<String> rest = new ArrayList<>(List.of(args));
    boolean onlyFlags = rest.isEmpty() || rest.get(0).startsWith("-");
    if (game.equals(Session.ANY_GAME)) {
      if (onlyFlags) {
        throw new PlainException(
            "give the game's folder or name as the first argument, and then any opponents");
      }
      game = rest.remove(0);
    } else if (game.equals("knights") && onlyFlags) {
      rest.add(0, "greedy");
    }
    List<String> command = new ArrayList<>(List.of(program, "play", game, "stdio"));
    command.addAll(rest);
    command.add("--no-clock");
    try {
      return new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
    } catch (IOException e) {
      throw new PlainException(
          "cannot start " + program + ": put palestra on the PATH, or its path in PALESTRA_BIN");
    }
  }

  /** Answers the referee until it closes either stream. */
  private static void converse(Session session, InputStream incoming, OutputStream outgoing) {
    BufferedReader lines = new BufferedReader(new InputStreamReader(incoming, UTF_8));
    try {
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        Optional<Json> answer = session.answer(Json.parse(line));
        if (answer.isPresent()) {
          outgoing.write((answer.get() + "\n").getBytes(UTF_8));
          outgoing.flush();
        }
      }
    } catch (IOException expected) {
      // A referee that has gone is an ending like any other.
    }
  }

  private static String environment(String name, String fallback) {
    String value = System.getenv(name);
    return value == null || value.isEmpty() ? fallback : value;
  }
}
