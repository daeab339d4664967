package bulti.api;

import bulti.core.module.EngineModule;
import java.util.List;

/** Describes the RDD API. Spark's examples are users' programs in its packages. */
public final class ApiModule implements EngineModule {
  @Override
  public boolean owns(String className) {
    return className.matches("(bulti\\.api|org\\.apache\\.spark(?!\\.examples))\\..*");
  }

  @Override
  public List<String> recordPackages() {
    return List.of("org.apache.spark.api.java.", "org.apache.spark.util.", "bulti.api.");
  }
}
