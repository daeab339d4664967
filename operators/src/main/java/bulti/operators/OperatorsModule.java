package bulti.operators;

import bulti.core.module.EngineModule;
import java.util.List;
import java.util.Map;

/** Describes the operators. */
public final class OperatorsModule implements EngineModule {
  @Override
  public boolean owns(String className) {
    return className.startsWith(getClass().getPackageName() + ".");
  }

  @Override
  public List<String> recordPackages() {
    return List.of(getClass().getPackageName() + ".");
  }

  @Override
  public Map<String, Class<?>> renamedClasses() {
    return Map.of(
        "bulti.driver.operator.KeyMap", KeyMap.class,
        "bulti.driver.operator.Moments", Moments.class);
  }
}
