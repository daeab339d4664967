package bulti.driver.local;

import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A master such as {@code local}, {@code local[4]}, {@code local[*]} or {@code local[4,3]}.
 *
 * @param maxFailures how often a task may fail; once, unless the master says otherwise
 */
public record LocalMaster(int threads, int maxFailures) {
  private static final Pattern FORM =
      Pattern.compile("local(?:\\[\\s*(\\d{1,9}|\\*)\\s*(?:,\\s*(\\d{1,9})\\s*)?])?");

  /** Null if the master is of another kind. */
  public static @Nullable LocalMaster parse(String master) {
    Matcher match = FORM.matcher(master);
    if (!match.matches()) {
      return null;
    }
    String count = Objects.requireNonNullElse(match.group(1), "1");
    int threads =
        count.equals("*") ? Runtime.getRuntime().availableProcessors() : Integer.parseInt(count);
    int maxFailures = Integer.parseInt(Objects.requireNonNullElse(match.group(2), "1"));
    if (threads < 1 || maxFailures < 1) {
      throw new IllegalArgumentException(
          "The master " + master + " must ask for at least one thread and one attempt.");
    }
    return new LocalMaster(threads, maxFailures);
  }
}
