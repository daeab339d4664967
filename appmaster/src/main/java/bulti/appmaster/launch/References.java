package bulti.appmaster.launch;

import java.util.List;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.yarn.api.ApplicationConstants;

/** The references to a container's variables that expand in one kind of text. All else is text. */
public final class References {
  /** The variable for which {@code <LOG_DIR>} stands. */
  static final String LOG_FOLDER = "BULTI_LOG_DIR";

  private static final String LOG_DIR = ApplicationConstants.LOG_DIR_EXPANSION_VAR;
  private static final Pattern ANY =
      Pattern.compile(
          "\\$[A-Za-z_]\\w*|\\$\\{[A-Za-z_]\\w*}|\\{\\{[A-Za-z_]\\w*}}|" + Pattern.quote(LOG_DIR));

  /** In JVM options and a program's arguments. */
  static final References IN_OPTIONS = new References(List.of("{{PWD}}", LOG_DIR)::contains, false);

  /** In a list of paths. */
  static final References IN_PATHS = new References(reference -> true, true);

  private final Predicate<String> expands;
  private final boolean paths;

  private References(Predicate<String> expands, boolean paths) {
    this.expands = expands;
    this.paths = paths;
  }

  /** In the value of this variable. */
  static References inVariable(String variable) {
    List<String> names = List.of("PWD", LOG_FOLDER, variable);
    return variable.endsWith("PATH") || variable.endsWith("HOME")
        ? IN_PATHS
        : new References(reference -> names.contains(nameIn(reference)), false);
  }

  /** An argument of the program that runs in this container. */
  public static String expandArgument(String argument) {
    return ANY.matcher(argument)
        .replaceAll(
            found ->
                Matcher.quoteReplacement(
                    IN_OPTIONS.expands.test(found.group())
                        ? System.getenv().getOrDefault(nameIn(found.group()), "")
                        : found.group()));
  }

  /** The variables that expand in this text. */
  List<String> names(String text) {
    return expanding(text).stream().map(found -> nameIn(found.group())).toList();
  }

  /** One word that a shell reads as this text, with the references expanded. */
  String word(String typed) {
    String text = paths ? typed.replace(ApplicationConstants.CLASS_PATH_SEPARATOR, ":") : typed;
    StringBuilder word = new StringBuilder();
    int from = 0;
    for (MatchResult found : expanding(text)) {
      word.append(ShellQuoting.quoted(text.substring(from, found.start())));
      word.append("\"$").append(nameIn(found.group())).append('"');
      from = found.end();
    }
    return word + ShellQuoting.quoted(text.substring(from));
  }

  private List<MatchResult> expanding(String text) {
    return ANY.matcher(text).results().filter(found -> expands.test(found.group())).toList();
  }

  private static String nameIn(String reference) {
    return reference.equals(LOG_DIR) ? LOG_FOLDER : reference.replaceAll("\\W", "");
  }
}
