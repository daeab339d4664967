package bulti.executor.table;

import bulti.core.closure.ScalaBinary;
import bulti.core.function.Binary;
import bulti.executor.jit.ClassClones;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

/** Folds a batch of unboxed values into unboxed results of the same kind. */
abstract class NumberFold {
  /** What the function returned, if that was not of the kind that it was given. */
  @Nullable Object misfit;

  /** The fold of a few values, in the class that all functions share. */
  static NumberFold plain(Binary<?, ?, ?> function) {
    return new BatchFold(function);
  }

  /** The fold in a class of the function's own, in which it is inlined and its boxes go. */
  static NumberFold specialized(Binary<?, ?, ?> function) {
    Object code = function instanceof ScalaBinary wrapper ? wrapper.function() : function;
    return Clones.OF_BATCH_FOLD.blankFor(code).copy(function);
  }

  /** A fold of the same class as this one. */
  abstract NumberFold copy(Binary<?, ?, ?> function);

  /**
   * Folds each value from {@code from} on into the result that its claim names. Returns {@code to},
   * or the place of a claim that is negative, or the complement of the place that gave a {@link
   * #misfit}.
   */
  abstract int foldAll(
      ValueLayout kind, long[] results, int[] claims, long[] values, int from, int to)
      throws Exception;

  private static final class Clones {
    static final ClassClones<NumberFold> OF_BATCH_FOLD =
        new ClassClones<>(MethodHandles.lookup(), NumberFold.class, BatchFold.class);
  }
}
