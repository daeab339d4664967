package bulti.core.module;

import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;

/** Finds the modules once. A constant of their interface would be made amid the first of them. */
final class LoadedModules {
  static final List<EngineModule> ALL = load();

  private LoadedModules() {}

  private static List<EngineModule> load() {
    List<EngineModule> modules = new ArrayList<>();
    for (EngineModule module :
        ServiceLoader.load(EngineModule.class, EngineModule.class.getClassLoader())) {
      modules.add(module);
    }
    return List.copyOf(modules);
  }
}
