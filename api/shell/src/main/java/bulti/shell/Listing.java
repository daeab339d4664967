package bulti.shell;

import bulti.core.reflect.InstanceField;
import jdk.jshell.JShell;
import jdk.jshell.Snippet;
import jdk.jshell.spi.ExecutionEnv;

/**
 * The numbers under which {@code /list} shows snippets. Their classes are numbered otherwise, and
 * the console gives its {@link JShell} to nobody, so it is taken from the environment's fields.
 */
record Listing(ExecutionEnv environment) {
  /**
   * That of the snippet which is being compiled. Start-up and failed ones have a letter instead.
   */
  int nextNumber() {
    int last = 0;
    for (InstanceField field : InstanceField.allOf(environment.getClass())) {
      if (field.type() == JShell.class && field.reference(environment) instanceof JShell shell) {
        last =
            shell
                .snippets()
                .map(Snippet::id)
                .filter(id -> id.matches("\\d+"))
                .mapToInt(Integer::parseInt)
                .max()
                .orElse(0);
      }
    }
    return last + 1;
  }
}
