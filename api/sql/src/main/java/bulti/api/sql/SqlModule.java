package bulti.api.sql;

import bulti.core.module.EngineModule;
import java.util.List;

/** Describes the relational engine, and the rows that records may hold. */
public final class SqlModule implements EngineModule {
  @Override
  public boolean owns(String className) {
    return className.startsWith("bulti.sql.");
  }

  @Override
  public List<String> recordPackages() {
    return List.of("bulti.sql.", "org.apache.spark.sql.");
  }
}
