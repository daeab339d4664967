package bulti.appmaster.launch;

/**
 * Carries text unchanged into a container. A NodeManager replaces its own placeholders in a command
 * or a variable and writes the rest between double quotes into a script. A command is then parsed
 * by a second shell.
 */
final class ShellQuoting {
  private ShellQuoting() {}

  /** One word that a shell reads as exactly this text. */
  static String quoted(String text) {
    return "'" + text.replace("'", "'\\''") + "'";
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
