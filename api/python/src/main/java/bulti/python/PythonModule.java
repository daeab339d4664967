package bulti.python;

import bulti.core.module.EngineModule;
import java.util.List;

/** Describes the Python face. Only frames of bytes are its records. */
public final class PythonModule implements EngineModule {
  @Override
  public boolean owns(String className) {
    return className.startsWith("bulti.python.") || className.startsWith("net.razorvine.");
  }

  @Override
  public List<String> recordPackages() {
    return List.of();
  }
}
