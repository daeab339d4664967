package bulti.submit.check;

import bulti.core.module.MissingFeatures.Lack;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** What a check found missing, by where it belongs, with the classes that use it. */
public final class MissingNames {
  private static final int USERS_NAMED = 3;

  private final Map<Lack, Map<String, Set<String>>> users =
      new TreeMap<>(Comparator.comparing(Lack::home).thenComparing(Lack::advice));

  void add(Lack lack, String missing, String user) {
    users
        .computeIfAbsent(lack, unused -> new TreeMap<>())
        .computeIfAbsent(missing, unused -> new TreeSet<>())
        .add(user);
  }

  /** The number of classes and members that are missing. */
  public int size() {
    return users.values().stream().mapToInt(Map::size).sum();
  }

  /** A paragraph for each part that is missing. */
  @Override
  public String toString() {
    StringBuilder text = new StringBuilder();
    users.forEach(
        (lack, missing) -> {
          text.append("From %s: %s.\n".formatted(lack.home(), lack.advice()));
          missing.forEach(
              (name, by) -> text.append("  %s, used by %s\n".formatted(name, some(by))));
          text.append('\n');
        });
    return text.toString();
  }

  private static String some(Set<String> users) {
    int more = users.size() - USERS_NAMED;
    return more <= 0
        ? String.join(", ", users)
        : String.join(", ", List.copyOf(users).subList(0, USERS_NAMED)) + " and " + more + " more";
  }
}
