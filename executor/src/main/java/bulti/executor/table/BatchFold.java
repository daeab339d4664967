package bulti.executor.table;

import bulti.core.closure.ScalaBinary;
import bulti.core.function.Binary;
import scala.Function2;

/**
 * The one kind of {@link NumberFold}, which loads it many times over. It is in a shape from which
 * the JIT compiler removes all three boxes of a call. That keeps a box that is alive at one of its
 * guards, and the casts put the guard on the function's class ahead of them.
 */
@SuppressWarnings({"unchecked", "NullAway"}) // It cannot see that the type arguments allow null.
final class BatchFold extends NumberFold {
  /** A {@link Binary}, or Scala's {@link Function2}. */
  private final Object function;

  private final boolean scala;

  BatchFold(Binary<?, ?, ?> function) {
    this.scala = function instanceof ScalaBinary;
    this.function = function instanceof ScalaBinary wrapper ? wrapper.function() : function;
  }

  @Override
  NumberFold copy(Binary<?, ?, ?> other) {
    return new BatchFold(other);
  }

  @Override
  int foldAll(ValueLayout kind, long[] results, int[] claims, long[] values, int from, int to)
      throws Exception {
    int at = from;
    for (; at < to && claims[at] >= 0; at++) {
      if (!fold(kind, results, claims[at], values[at])) {
        return ~at;
      }
    }
    return at;
  }

  private boolean fold(ValueLayout kind, long[] results, int entry, long value) throws Exception {
    Object checked;
    if (scala) {
      checked = (Function2<?, ?, ?>) function;
    } else {
      checked = (Binary<?, ?, ?>) function;
    }
    long before = results[entry];
    Object result;
    if (kind == ValueLayout.INTEGERS) {
      result = call(checked, (int) before, (int) value);
      if (result instanceof Integer number) {
        results[entry] = number;
        return true;
      }
    } else if (kind == ValueLayout.LONGS) {
      result = call(checked, before, value);
      if (result instanceof Long number) {
        results[entry] = number;
        return true;
      }
    } else if (kind == ValueLayout.DOUBLES) {
      result = call(checked, Double.longBitsToDouble(before), Double.longBitsToDouble(value));
      if (result instanceof Double number) {
        results[entry] = Double.doubleToRawLongBits(number);
        return true;
      }
    } else {
      result = call(checked, null, null);
      if (result == null) {
        return true;
      }
    }
    misfit = result;
    return false;
  }

  /**
   * Scala's class is not in the signature, or a Java job, which never loads it, would not inline
   * this.
   */
  private Object call(Object checked, Object first, Object second) throws Exception {
    return scala
        ? ((Function2<Object, Object, Object>) checked).apply(first, second)
        : ((Binary<Object, Object, Object>) checked).call(first, second);
  }
}
