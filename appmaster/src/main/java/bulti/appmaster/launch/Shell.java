package bulti.appmaster.launch;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Carries text unchanged into a container. A NodeManager replaces its own placeholders in a command
 * or a variable and writes the rest between double quotes into a script. A command is then parsed
 * by a second shell.
 */
final class Shell {
  private static final Pattern VARIABLE =
      Pattern.compile("\\$([A-Za-z_]\\w*)|\\$\\{([A-Za-z_]\\w*)}|\\{\\{([A-Za-z_]\\w*)}}");

  private Shell() {}

  /** One word that a shell reads as exactly this text. */
  static String quoted(String text) {
    return "'" + text.replace("'", "'\\''") + "'";
  }

  /** One word for a list of paths, in which {@code $NAME} and YARN's form of it are variables. */
  static String paths(String text) {
    StringBuilder word = new StringBuilder();
    Matcher variable = VARIABLE.matcher(text.replace("<CPS>", ":"));
    while (variable.find()) {
      StringBuilder literal = new StringBuilder();
      variable.appendReplacement(literal, "");
      word.append(quoted(literal.toString()))
          .append("\"$")
          .append(variable.group().replaceAll("\\W", ""))
          .append('"');
    }
    return word + quoted(variable.appendTail(new StringBuilder()).toString());
  }

  /** What to give the NodeManager so that its script holds exactly this text. */
  static String forNodeManager(String text) {
    StringBuilder safe = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      switch (c) {
        case '\\', '"', '$', '`' -> safe.append('\\').append(c);
        // An empty pair of quotes breaks up whatever placeholder this might begin.
        case '{', '}', '<' -> safe.append(c).append("\"\"");
        default -> safe.append(c);
      }
    }
    return safe.toString();
  }
}
