package bulti.sql.function;

import bulti.sql.term.Evaluators;
import bulti.sql.term.Operation;
import bulti.sql.term.RowEvaluator;
import java.io.Serializable;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Kernels for functions whose result is null as soon as an argument is. */
@SuppressWarnings("unchecked") // Analysis has cast each argument to the type that is taken.
final class Kernels {
  @FunctionalInterface
  interface OfOne<A> extends Serializable {
    @Nullable Object apply(A first);
  }

  @FunctionalInterface
  interface OfTwo<A, B> extends Serializable {
    @Nullable Object apply(A first, B second);
  }

  @FunctionalInterface
  interface OfThree<A, B, C> extends Serializable {
    @Nullable Object apply(A first, B second, C third);
  }

  private static final RowEvaluator NULL = new Evaluators.Fixed(null);

  private Kernels() {}

  static <A> Operation.Kernel of(OfOne<A> function) {
    return arguments -> {
      RowEvaluator only = arguments[0];
      return row -> {
        Object value = only.evaluate(row);
        return value == null ? null : function.apply((A) value);
      };
    };
  }

  static <A, B> Operation.Kernel ofTwo(OfTwo<A, B> function) {
    return arguments -> {
      if (hasConstantNull(arguments)) {
        return NULL;
      }
      RowEvaluator left = arguments[0];
      RowEvaluator right = arguments[1];
      return row -> {
        Object first = left.evaluate(row);
        if (first == null) {
          return null;
        }
        Object second = right.evaluate(row);
        return second == null ? null : function.apply((A) first, (B) second);
      };
    };
  }

  static <A, B, C> Operation.Kernel ofThree(OfThree<A, B, C> function) {
    return ofAll(values -> function.apply((A) values[0], (B) values[1], (C) values[2]));
  }

  static Operation.Kernel ofAll(OfOne<Object[]> function) {
    return arguments ->
        hasConstantNull(arguments)
            ? NULL
            : row -> {
              Object[] values = new Object[arguments.length];
              for (int i = 0; i < values.length; i++) {
                Object value = arguments[i].evaluate(row);
                if (value == null) {
                  return null;
                }
                values[i] = value;
              }
              return function.apply(values);
            };
  }

  /** Then no other argument is evaluated, and so none can fail. */
  private static boolean hasConstantNull(RowEvaluator[] arguments) {
    return Arrays.asList(arguments).contains(NULL);
  }

  /** For a function that takes nulls too. */
  static Operation.Kernel ofNullable(OfOne<@Nullable Object[]> function) {
    return arguments -> row -> function.apply(Evaluators.evaluateAll(arguments, row));
  }
}
