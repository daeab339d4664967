package bulti.submit.options;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A command line, as it was typed.
 *
 * @param flags every value of each flag, in order; a switch has the value {@code true}
 * @param resource the first word that is no flag
 * @param arguments all the words after that one, which are the application's
 */
public record CommandLine(
    Map<Flag, List<String>> flags, Optional<String> resource, List<String> arguments) {

  public static CommandLine parse(List<String> words) {
    Map<Flag, List<String>> flags = new HashMap<>();
    int next = 0;
    while (next < words.size() && words.get(next).startsWith("-")) {
      String word = words.get(next++);
      int equals = word.startsWith("--") ? word.indexOf('=') : -1;
      String spelling = equals < 0 ? word : word.substring(0, equals);
      Flag flag = Flag.spelled(spelling);
      if (flag == null) {
        throw new SubmitException("There is no flag " + spelling + ". --help lists the flags.");
      }
      String value;
      if (!flag.takesValue()) {
        if (equals >= 0) {
          throw new SubmitException(spelling + " takes no value.");
        }
        value = "true";
      } else if (equals >= 0) {
        value = word.substring(equals + 1);
      } else if (next < words.size()) {
        value = words.get(next++);
      } else {
        throw new SubmitException(spelling + " needs a value.");
      }
      List<String> values = new ArrayList<>(flags.getOrDefault(flag, List.of()));
      values.add(value);
      flags.put(flag, List.copyOf(values));
    }
    return next == words.size()
        ? new CommandLine(Map.copyOf(flags), Optional.empty(), List.of())
        : new CommandLine(
            Map.copyOf(flags),
            Optional.of(words.get(next)),
            List.copyOf(words.subList(next + 1, words.size())));
  }

  public boolean has(Flag flag) {
    return flags.containsKey(flag);
  }

  public List<String> all(Flag flag) {
    return flags.getOrDefault(flag, List.of());
  }

  /** The flag's last value. */
  public Optional<String> value(Flag flag) {
    List<String> values = all(flag);
    return values.isEmpty() ? Optional.empty() : Optional.of(values.get(values.size() - 1));
  }
}
