package bulti.sql.parser;

import bulti.sql.error.SqlException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.Token;

/** Measures nesting before parsing, since the parser looks ahead through all that is nested. */
final class Nesting {
  private static final int DEEPEST = 100;

  /** What an operand follows, so that END after one of these is a column's name. */
  private static final Pattern BEFORE_OPERAND =
      Pattern.compile(
          "CASE|WHEN|THEN|ELSE|AND|OR|NOT|DIV|BETWEEN|FROM|[IR]?LIKE|REGEXP"
              + "|[-+*/%&|^~=<>!,.(\\[]+");

  private static final Set<String> PREFIXES = Set.of("NOT", "-", "+", "~", "!");
  private static final Set<String> TYPES = Set.of("ARRAY", "MAP", "STRUCT");

  private record Level(String opening, int depth) {}

  private final Deque<Level> open = new ArrayDeque<>();
  private String previous = "";
  private int prefixes;

  private Nesting() {}

  static void requireShallow(List<Token> tokens) {
    Nesting nesting = new Nesting();
    for (Token token : tokens) {
      if (nesting.after(token.getText().toUpperCase(Locale.ROOT)) > DEEPEST) {
        throw new SqlException(
            SqlException.Kind.PARSE,
            "FAILED_TO_PARSE_TOO_COMPLEX",
            "The text is nested more than %d deep at line %d. Split it into steps."
                .formatted(DEEPEST, token.getLine()));
      }
    }
  }

  /** The depth after one more token. */
  private int after(String word) {
    if (word.equals("(") || word.equals("[")) {
      begin("(");
    } else if (word.equals(")") || word.equals("]")) {
      end("(");
    } else if (word.equals("CASE") && !previous.equals(".")) {
      begin("CASE");
    } else if (word.equals("END") && !BEFORE_OPERAND.matcher(previous).matches()) {
      end("CASE");
    } else if (word.equals("<") && TYPES.contains(previous)) {
      begin("<");
    } else if (word.equals(">") && !open.isEmpty() && open.element().opening.equals("<")) {
      end("<");
    }
    prefixes = PREFIXES.contains(word) ? prefixes + 1 : 0;
    previous = word;
    return depth() + prefixes;
  }

  /** The prefix operators before a level stay open as long as it does. */
  private void begin(String opening) {
    open.push(new Level(opening, depth() + prefixes + 1));
  }

  /** Also ends what only looked like a level, as a column called map before a less-than does. */
  private void end(String opening) {
    if (open.stream().anyMatch(level -> level.opening.equals(opening))) {
      Level ended;
      do {
        ended = open.pop();
      } while (!ended.opening.equals(opening));
    }
  }

  private int depth() {
    return open.isEmpty() ? 0 : open.element().depth;
  }
}
