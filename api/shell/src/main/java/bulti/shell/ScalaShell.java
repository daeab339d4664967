package bulti.shell;

import java.util.List;

/** The main class of {@code bin/spark-shell}. */
public final class ScalaShell {
  private ScalaShell() {}

  /**
   * Takes {@code terminal} or {@code script}, for what standard input is, and then each file to run
   * first behind its flag.
   */
  public static void main(String[] arguments) throws Exception {
    List<String> words = List.of(arguments);
    Session session = new Session();
    ScalaConsole console = new ScalaConsole(session, words.get(0).equals("terminal"));
    session.start();
    int status = console.converse(words.subList(1, words.size()));
    session.stop(status);
    // Threads that were started in the shell must not keep the process alive.
    System.exit(status);
  }
}
