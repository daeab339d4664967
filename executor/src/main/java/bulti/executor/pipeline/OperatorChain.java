package bulti.executor.pipeline;

import bulti.core.bytes.Raw;
import bulti.core.closure.ScalaUnary;
import bulti.core.function.Unary;
import bulti.core.plan.Operator;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.invoke.MethodHandles;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Makes links, with a class of its own for each function and each class that follows it. The JVM
 * profiles calls by class, so one shared class would see every function of the application and
 * inline none. With these, a chain compiles to a single loop, and its tuples are never allocated.
 */
final class OperatorChain {
  /** The compiler inlines no deeper than this, so longer chains share the plain class. */
  private static final int LONGEST_SPECIALIZED = 12;

  /** A function that is put in ever new chains keeps the classes of its latest ones alone. */
  private static final int MOST_CLASSES_PER_FUNCTION = 32;

  /**
   * For a function's class, a link to copy for each class of consumer, least recently used first.
   */
  private static final ClassValue<Map<Class<?>, ChainedOperator>> PROTOTYPES =
      new ClassValue<>() {
        @Override
        protected Map<Class<?>, ChainedOperator> computeValue(Class<?> function) {
          return new LinkedHashMap<>(4, 0.75f, true);
        }
      };

  private static final byte[] TEMPLATE = template();

  private OperatorChain() {}

  /** A link for the operator at {@code position}, from 0, in its chain. */
  static ChainedOperator of(
      int position,
      Operator.Step step,
      Unary<@Nullable Object, ?> function,
      Consumer<? super @Nullable Object> next,
      Cancellation cancellation) {
    if (position >= LONGEST_SPECIALIZED) {
      return new ChainedStep(step, function, next, cancellation);
    }
    Object code = function instanceof ScalaUnary wrapper ? wrapper.function() : function;
    Map<Class<?>, ChainedOperator> prototypes = PROTOTYPES.get(code.getClass());
    ChainedOperator prototype;
    synchronized (prototypes) {
      prototype = prototypes.get(next.getClass());
      if (prototype == null) {
        prototype = newPrototype();
        prototypes.put(next.getClass(), prototype);
        if (prototypes.size() > MOST_CLASSES_PER_FUNCTION) {
          prototypes.remove(prototypes.keySet().iterator().next());
        }
      }
    }
    return prototype.copy(step, function, next, cancellation);
  }

  private static ChainedOperator newPrototype() {
    try {
      Class<?> clone = MethodHandles.lookup().defineHiddenClass(TEMPLATE, true).lookupClass();
      return (ChainedOperator) Raw.UNSAFE.allocateInstance(clone);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Could not load another link of a chain", e);
    }
  }

  private static byte[] template() {
    try (InputStream in =
        ChainedStep.class.getResourceAsStream(ChainedStep.class.getSimpleName() + ".class")) {
      return Objects.requireNonNull(in).readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
