package bulti.core.module;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What lower modules must know of a higher one, which lists this as a service. */
public interface EngineModule {
  /** The modules on the class path. */
  static List<EngineModule> all() {
    return LoadedModules.ALL;
  }

  /** The class that an earlier release stored under this name, if it has another now. */
  static @Nullable Class<?> renamed(String stored) {
    for (EngineModule module : all()) {
      if (module.renamedClasses().containsKey(stored)) {
        return module.renamedClasses().get(stored);
      }
    }
    return null;
  }

  /** Whether a stack frame of this class is the module's, and so not the user's. */
  boolean owns(String className);

  /** The prefixes of its classes that records may hold, which need no registration with Kryo. */
  List<String> recordPackages();

  /** Its classes, by the former names under which earlier releases stored their objects. */
  default Map<String, Class<?>> renamedClasses() {
    return Map.of();
  }

  /**
   * Methods that gain nothing from being inlined, as {@code class::method}: they run once for many
   * records, or take and make only objects that escape anyway. Inlined, they are compiled again in
   * each caller and after each of the caller's surprises.
   */
  default List<String> neverInlined() {
    return List.of();
  }

  /** Loops over a function, which are quick only inside their callers, as {@code class::method}. */
  default List<String> alwaysInlined() {
    return List.of();
  }
}
