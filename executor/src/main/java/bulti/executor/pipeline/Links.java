package bulti.executor.pipeline;

import bulti.core.bytes.Raw;
import bulti.core.function.Unary;
import bulti.core.plan.Operator;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.invoke.MethodHandles;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Makes links, with a class of its own for each function and each class that follows it. The JVM
 * profiles calls by class, so one shared class would see every function of the application and
 * inline none. With these, a chain compiles to a single loop, and its tuples are never allocated.
 */
final class Links {
  /** The compiler inlines no deeper than this, so longer chains share the plain class. */
  private static final int LONGEST_SPECIALIZED = 12;

  /** For a function's class, a link to copy for each class of consumer. */
  private static final ClassValue<Map<Class<?>, Link>> PROTOTYPES =
      new ClassValue<>() {
        @Override
        protected Map<Class<?>, Link> computeValue(Class<?> function) {
          return new ConcurrentHashMap<>();
        }
      };

  private static final byte[] TEMPLATE = template();

  private Links() {}

  /** A link for the operator at {@code position}, from 0, in its chain. */
  static Link of(
      int position,
      Operator.Step step,
      Unary<@Nullable Object, ?> function,
      Consumer<? super @Nullable Object> next,
      Cancellation cancellation) {
    if (position >= LONGEST_SPECIALIZED) {
      return new StepLink(step, function, next, cancellation);
    }
    Map<Class<?>, Link> prototypes = PROTOTYPES.get(function.getClass());
    Link prototype = prototypes.get(next.getClass());
    if (prototype == null) {
      prototype = prototypes.computeIfAbsent(next.getClass(), ignored -> newPrototype());
    }
    return prototype.copy(step, function, next, cancellation);
  }

  private static Link newPrototype() {
    try {
      Class<?> clone = MethodHandles.lookup().defineHiddenClass(TEMPLATE, true).lookupClass();
      return (Link) Raw.UNSAFE.allocateInstance(clone);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Could not load another StepLink", e);
    }
  }

  private static byte[] template() {
    try (InputStream in = StepLink.class.getResourceAsStream("StepLink.class")) {
      return Objects.requireNonNull(in).readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
