package bulti.shell;

import bulti.core.module.EngineModule;
import java.util.List;

/** Describes the shells, so that a failure leads with the typed line and not with theirs. */
public final class ShellModule implements EngineModule {
  @Override
  public boolean owns(String className) {
    return className.startsWith("bulti.shell.");
  }

  @Override
  public List<String> recordPackages() {
    return List.of();
  }
}
