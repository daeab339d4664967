package bulti.shell;

import java.util.Map;
import jdk.jshell.spi.ExecutionControl;
import jdk.jshell.spi.ExecutionControlProvider;
import jdk.jshell.spi.ExecutionEnv;

/** Tells JShell, which finds it by {@link java.util.ServiceLoader}, to run code in the driver. */
public final class SessionProvider implements ExecutionControlProvider {
  static final String NAME = "bulti";

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public ExecutionControl generate(ExecutionEnv environment, Map<String, String> parameters) {
    return new Evaluator(Session.current(), environment);
  }
}
