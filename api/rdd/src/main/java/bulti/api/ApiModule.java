package bulti.api;

import bulti.core.module.EngineModule;
import java.util.List;

/** Describes the RDD API. Spark's examples are users' programs in its packages. */
public final class ApiModule implements EngineModule {
  @Override
  public boolean owns(String className) {
    return className.matches("(bulti\\.api|org\\.apache\\.spark(?!\\.examples))\\..*");
  }

  /**
   * Scala's {@code for} over a range. Apart from its caller it makes a closure and boxes its vars.
   * And the bridge methods of Java's functions, which would be one call site for all of a kind.
   */
  @Override
  public List<String> alwaysInlined() {
    return List.of(
        "org.apache.spark.api.java.function.*::call",
        "scala.collection.immutable.Range::foreach",
        "scala.collection.immutable.Range::foreach$mVc$sp");
  }

  @Override
  public List<String> recordPackages() {
    return List.of("org.apache.spark.api.java.", "org.apache.spark.util.", "bulti.api.");
  }
}
