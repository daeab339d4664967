package bulti.integration.differential;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Seeded tables, expressions and queries, drawn from {@code random-sql.txt}. There a line {@code
 * kind: one ;; other} gives forms of a kind, and {@code {kind}} in a form is a hole.
 */
final class RandomSql {
  private static final Pattern HOLE = Pattern.compile("\\{([a-z.]+)}");
  private static final List<String> COLUMNS =
      List.of(
          "y", "h", "i", "l", "f", "d", "m", "n", "s", "x", "b", "dt", "ts", "nz", "a", "w", "p",
          "r", "k", "g");

  private final Map<String, List<String>> forms = new HashMap<>();
  private final Random random;

  RandomSql(long seed) throws IOException {
    random = new Random(seed * 0x9E3779B97F4A7C15L);
    for (String line : resource("random-sql.txt")) {
      String[] parts = line.split(": ", 2);
      forms
          .computeIfAbsent(parts[0], kind -> new ArrayList<>())
          .addAll(List.of(parts[1].split(" ;; ")));
    }
  }

  /** The lines of a resource, without comments and empty ones. */
  static List<String> resource(String name) throws IOException {
    try (InputStream in = RandomSql.class.getResourceAsStream(name)) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8)
          .lines()
          .filter(line -> !line.isBlank() && !line.startsWith("--"))
          .toList();
    }
  }

  /** Settings, two tables with types of their own, and questions about them. */
  List<String> lines(int expressions, int queries) {
    List<String> lines = new ArrayList<>();
    lines.add("spark.sql.session.timeZone=" + pick("zone"));
    lines.add("spark.sql.autoBroadcastJoinThreshold=" + (random.nextBoolean() ? "-1" : "10m"));
    lines.add("spark.sql.adaptive.enabled=" + random.nextBoolean());
    lines.add(table("t", 3));
    lines.add(table("u", 8));
    for (int i = 0; i < expressions; i++) {
      lines.add("SELECT " + expand("{any}", 2 + random.nextInt(2)) + " FROM t");
    }
    for (int i = 0; i < queries; i++) {
      lines.add(expand("{query}", 2));
    }
    return lines;
  }

  private String table(String name, int rows) {
    List<String> types = COLUMNS.stream().map(column -> pick("type." + column)).toList();
    List<Boolean> nullable = COLUMNS.stream().map(column -> random.nextInt(3) > 0).toList();
    List<String> tuples = new ArrayList<>();
    for (int row = 0; row < rows; row++) {
      List<String> values = new ArrayList<>(List.of(String.valueOf(row)));
      for (int i = 0; i < COLUMNS.size(); i++) {
        boolean absent = nullable.get(i) && random.nextInt(4) == 0;
        String value = absent ? "NULL" : expand("{value." + COLUMNS.get(i) + "}", 0);
        values.add("CAST(" + value + " AS " + types.get(i) + ")");
      }
      tuples.add("(" + String.join(", ", values) + ")");
    }
    return "CREATE OR REPLACE TEMP VIEW %s AS VALUES %s AS v(id, %s)"
        .formatted(name, String.join(", ", tuples), String.join(", ", COLUMNS));
  }

  /** Fills the holes, at depth 0 with the forms of {@code kind.leaf} if there are any. */
  private String expand(String form, int depth) {
    return HOLE.matcher(form)
        .replaceAll(
            hole -> {
              String kind = hole.group(1);
              boolean nests = forms.containsKey(kind + ".leaf");
              boolean ends = nests && (depth <= 1 || (depth == 2 && random.nextInt(8) == 0));
              return Matcher.quoteReplacement(
                  expand(pick(ends ? kind + ".leaf" : kind), nests ? depth - 1 : depth));
            });
  }

  private String pick(String kind) {
    List<String> choices = forms.get(kind);
    return choices.get(random.nextInt(choices.size()));
  }
}
