package bulti.executor.process;

import bulti.core.transport.Endpoint;
import java.util.List;
import java.util.regex.Pattern;

/**
 * The command line of an executor process. The secret is not in it, and the settings come from the
 * driver.
 *
 * @param host the name under which the executor listens and is placed
 */
public record ExecutorLaunch(Endpoint driver, String id, String host, int cores) {
  /**
   * With this variable set the secret comes on standard input, not in a container's credentials.
   */
  public static final String SECRET_ON_INPUT = "BULTI_SECRET_ON_INPUT";

  public static final String MAIN_CLASS = "bulti.executor.process.ExecutorMain";
  private static final Pattern PLAIN_WORD = Pattern.compile("[\\w.:%-]+");

  public ExecutorLaunch {
    for (String word : List.of(driver.host(), id, host)) {
      if (!PLAIN_WORD.matcher(word).matches()) {
        throw new IllegalArgumentException("'" + word + "' cannot name a host or an executor.");
      }
    }
  }

  /** Reads the arguments that follow the main class in {@link #command}. */
  public static ExecutorLaunch parse(List<String> arguments) {
    if (arguments.size() != 4) {
      throw new IllegalArgumentException(
          "Usage: " + MAIN_CLASS + " DRIVER_HOST:PORT ID HOST CORES");
    }
    return new ExecutorLaunch(
        Endpoint.parse(arguments.get(0)),
        arguments.get(1),
        arguments.get(2),
        Integer.parseInt(arguments.get(3)));
  }

  /** The main class and its arguments. A shell leaves each as it is. */
  public List<String> command() {
    return List.of(MAIN_CLASS, driver.toString(), id, host, Integer.toString(cores));
  }
}
