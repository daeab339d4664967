package org.apache.spark.api.java;

import org.apache.spark.SparkContext;
import scala.reflect.ClassTag;

/** {@link JavaSparkContext}'s static methods, where programs compiled by scalac look for them. */
public final class JavaSparkContext$ {
  public static final JavaSparkContext$ MODULE$ = new JavaSparkContext$();

  private JavaSparkContext$() {}

  public JavaSparkContext fromSparkContext(SparkContext context) {
    return JavaSparkContext.fromSparkContext(context);
  }

  public SparkContext toSparkContext(JavaSparkContext context) {
    return JavaSparkContext.toSparkContext(context);
  }

  /** The tag of an RDD whose class is not known. Apache's MLlib asks for it. */
  @SuppressWarnings("unchecked")
  public <T> ClassTag<T> fakeClassTag() {
    return (ClassTag<T>) ClassTag.AnyRef();
  }

  public String[] jarOfClass(Class<?> type) {
    return JavaSparkContext.jarOfClass(type);
  }

  public String[] jarOfObject(Object object) {
    return JavaSparkContext.jarOfObject(object);
  }
}
