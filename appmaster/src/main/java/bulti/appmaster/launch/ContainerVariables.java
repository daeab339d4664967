package bulti.appmaster.launch;

import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * The variables that the user gives a container. Most travel in the launch context, from which a
 * NodeManager also reads its own, such as the name of a Docker image. Bulti's script sets those
 * that refer to others, and search paths, which would act on the NodeManager's script too.
 */
final class ContainerVariables {
  private static final Pattern NAME = Pattern.compile("[A-Za-z_]\\w*");

  private final Map<String, String> forContext = new TreeMap<>();
  private final Map<String, String> forScript = new TreeMap<>();

  ContainerVariables(Map<String, String> variables) {
    variables.forEach(
        (name, value) -> {
          if (!NAME.matcher(name).matches()) {
            throw new IllegalArgumentException(
                "'"
                    + name
                    + "' cannot name a variable of a container. Use letters, digits and underscores.");
          }
          if (name.endsWith("PATH") || !References.inVariable(name).names(value).isEmpty()) {
            forScript.put(name, value);
          } else {
            forContext.put(name, ShellQuoting.forNodeManager(value));
          }
        });
  }

  Map<String, String> forContext() {
    return forContext;
  }

  /** Shell commands that set the rest, each after those that it refers to. */
  String script() {
    StringBuilder script = new StringBuilder();
    Set<String> met = new HashSet<>();
    forScript.keySet().forEach(name -> export(name, met, script));
    return script.toString();
  }

  private void export(String name, Set<String> met, StringBuilder script) {
    String value = forScript.get(name);
    if (value != null && met.add(name)) {
      References references = References.inVariable(name);
      references.names(value).forEach(other -> export(other, met, script));
      script.append("export " + name + "=" + references.word(value) + "; ");
    }
  }
}
