package bulti.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.AnnotatedElement;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ExtensionContext.Namespace;
import org.junit.jupiter.api.extension.ExtensionContext.Store;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.platform.commons.support.AnnotationSupport;

/**
 * Hands a test a {@link JavaSparkContext} as a parameter, and stops it afterwards. The context is
 * local unless the test is {@link OnMiniCluster}. One that a {@code @BeforeAll} method takes serves
 * the whole class. A parameter of type {@link EmbeddedCluster} is the cluster, which all tests
 * share.
 */
public final class SparkContextExtension implements ParameterResolver {
  private static final Namespace NAMESPACE = Namespace.create(SparkContextExtension.class);

  @Override
  public boolean supportsParameter(ParameterContext parameter, ExtensionContext test) {
    Class<?> type = parameter.getParameter().getType();
    return type == JavaSparkContext.class || type == EmbeddedCluster.class;
  }

  @Override
  public Object resolveParameter(ParameterContext parameter, ExtensionContext test) {
    if (parameter.getParameter().getType() == EmbeddedCluster.class) {
      return cluster(test);
    }
    return kept(test, JavaSparkContext.class, () -> new JavaSparkContext(settings(test)));
  }

  /** The scope's one object of this type, which is closed when the scope ends. */
  private static <T extends AutoCloseable> T kept(
      ExtensionContext scope, Class<T> type, Supplier<T> maker) {
    Store store = scope.getStore(NAMESPACE);
    return type.cast(
        store.getOrComputeIfAbsent(type, key -> new Kept(maker.get()), Kept.class).resource);
  }

  private static SparkConf settings(ExtensionContext test) {
    // The outermost class first, and the method last.
    Deque<AnnotatedElement> scopes = new ArrayDeque<>();
    for (Optional<ExtensionContext> scope = Optional.of(test);
        scope.isPresent();
        scope = scope.get().getParent()) {
      scope.get().getElement().ifPresent(scopes::addFirst);
    }
    SparkConf settings =
        new SparkConf()
            .setMaster("local[2]")
            .setAppName(test.getDisplayName())
            .set("spark.ui.enabled", "false")
            .set("spark.bulti.summary", "false");
    if (scopes.stream()
        .anyMatch(scope -> AnnotationSupport.isAnnotated(scope, OnMiniCluster.class))) {
      cluster(test).sparkSettings().forEach(settings::set);
    }
    for (AnnotatedElement scope : scopes) {
      for (String setting :
          AnnotationSupport.findAnnotation(scope, SparkConfig.class)
              .map(SparkConfig::value)
              .orElse(new String[0])) {
        String[] parts = setting.split("=", 2);
        if (parts.length < 2) {
          throw new IllegalArgumentException(
              "'" + setting + "' in @SparkConfig is not of the form key=value.");
        }
        settings.set(parts[0], parts[1]);
      }
    }
    return settings;
  }

  private static EmbeddedCluster cluster(ExtensionContext test) {
    return kept(
        test.getRoot(),
        EmbeddedCluster.class,
        () -> {
          try {
            return EmbeddedCluster.start(ClusterLayout.TWO_NODES);
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        });
  }

  /** JUnit closes only the first of these types before 5.13, and warns without the second since. */
  @SuppressWarnings({"deprecation", "try"})
  private record Kept(AutoCloseable resource) implements Store.CloseableResource, AutoCloseable {
    @Override
    public void close() throws Exception {
      resource.close();
    }
  }
}
