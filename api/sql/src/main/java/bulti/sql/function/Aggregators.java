package bulti.sql.function;

import bulti.sql.term.Aggregator;
import bulti.sql.type.SqlDecimal;
import bulti.sql.value.Decimals;
import bulti.sql.value.KeyBytes;
import bulti.sql.value.Orderings;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The folds behind the aggregate functions. Equal ones over equal arguments are computed once. */
@SuppressWarnings({"unchecked", "NullAway"}) // A fold knows its state, and takes no null unasked.
final class Aggregators {
  private Aggregators() {}

  record Count() implements Aggregator {
    @Override
    public Object add(@Nullable Object state, @Nullable Object value) {
      return state == null ? 1L : (Long) state + 1;
    }

    @Override
    public Object merge(Object earlier, Object later) {
      return (Long) earlier + (Long) later;
    }

    @Override
    public Object finish(@Nullable Object state) {
      return state == null ? 0L : state;
    }
  }

  record WholeSum() implements Aggregator {
    @Override
    public Object add(@Nullable Object state, @Nullable Object value) {
      return merge(state == null ? 0L : state, value);
    }

    @Override
    public Object merge(Object earlier, Object later) {
      try {
        return Math.addExact((Long) earlier, ((Number) later).longValue());
      } catch (ArithmeticException e) {
        throw Arithmetic.overflow("A sum of whole numbers");
      }
    }

    @Override
    public @Nullable Object finish(@Nullable Object state) {
      return state;
    }
  }

  /** The state is the sum and the count. */
  record FloatingSum(boolean averages) implements Aggregator {
    @Override
    public Object add(@Nullable Object state, @Nullable Object value) {
      double[] totals = state == null ? new double[2] : (double[]) state;
      totals[0] += ((Number) value).doubleValue();
      totals[1]++;
      return totals;
    }

    @Override
    public Object merge(Object earlier, Object later) {
      double[] totals = (double[]) earlier;
      totals[0] += ((double[]) later)[0];
      totals[1] += ((double[]) later)[1];
      return totals;
    }

    @Override
    public @Nullable Object finish(@Nullable Object state) {
      return state instanceof double[] totals ? totals[0] / (averages ? totals[1] : 1) : null;
    }
  }

  record DecimalSum(SqlDecimal type) implements Aggregator {
    @Override
    public Object add(@Nullable Object state, @Nullable Object value) {
      return state == null ? value : merge(state, value);
    }

    @Override
    public Object merge(Object earlier, Object later) {
      return ((BigDecimal) earlier).add((BigDecimal) later);
    }

    @Override
    public @Nullable Object finish(@Nullable Object state) {
      return state == null ? null : Decimals.fitOrFail((BigDecimal) state, type);
    }
  }

  /** The state is the sum and the count. */
  record DecimalAverage(SqlDecimal sum, SqlDecimal type) implements Aggregator {
    @Override
    public Object add(@Nullable Object state, @Nullable Object value) {
      Object[] one = {value, 1L};
      return state == null ? one : merge(state, one);
    }

    @Override
    public Object merge(Object earlier, Object later) {
      Object[] totals = (Object[]) earlier;
      totals[0] = ((BigDecimal) totals[0]).add((BigDecimal) ((Object[]) later)[0]);
      totals[1] = (Long) totals[1] + (Long) ((Object[]) later)[1];
      return totals;
    }

    @Override
    public @Nullable Object finish(@Nullable Object state) {
      if (!(state instanceof Object[] totals)) {
        return null;
      }
      if (Decimals.fit((BigDecimal) totals[0], sum) == null) {
        throw Arithmetic.overflow("The sum behind an average of decimals");
      }
      BigDecimal count = BigDecimal.valueOf((Long) totals[1]);
      return Decimals.fitOrFail(
          ((BigDecimal) totals[0]).divide(count, type.scale(), RoundingMode.HALF_UP), type);
    }
  }

  record Extreme(Orderings.Order order, int sign) implements Aggregator {
    @Override
    public Object add(@Nullable Object state, @Nullable Object value) {
      return state == null ? value : merge(state, value);
    }

    @Override
    public Object merge(Object earlier, Object later) {
      return sign * order.compare(later, earlier) > 0 ? later : earlier;
    }

    @Override
    public @Nullable Object finish(@Nullable Object state) {
      return state;
    }
  }

  /** Values are pairs of a result and its rank. The later of two with one rank wins. */
  record ExtremeBy(Orderings.Order order, int sign) implements Aggregator {
    @Override
    public Object add(@Nullable Object state, @Nullable Object value) {
      return state == null ? value : merge(state, value);
    }

    @Override
    public Object merge(Object earlier, Object later) {
      return sign * order.compare(((Object[]) later)[1], ((Object[]) earlier)[1]) >= 0
          ? later
          : earlier;
    }

    @Override
    public @Nullable Object finish(@Nullable Object state) {
      return state instanceof Object[] pair ? pair[0] : null;
    }
  }

  /** The state is an array around the value, which may be null. */
  record Chosen(boolean first, boolean takesNulls) implements Aggregator {
    @Override
    public Object add(@Nullable Object state, @Nullable Object value) {
      return first && state != null ? state : new Object[] {value};
    }

    @Override
    public Object merge(Object earlier, Object later) {
      return first ? earlier : later;
    }

    @Override
    public @Nullable Object finish(@Nullable Object state) {
      return state instanceof Object[] holder ? holder[0] : null;
    }
  }

  record Collected() implements Aggregator {
    @Override
    public Object add(@Nullable Object state, @Nullable Object value) {
      List<Object> values = state == null ? new ArrayList<>(2) : (List<Object>) state;
      values.add(value);
      return values;
    }

    @Override
    public Object merge(Object earlier, Object later) {
      ((List<Object>) earlier).addAll((List<Object>) later);
      return earlier;
    }

    @Override
    public Object finish(@Nullable Object state) {
      return state == null ? new Object[0] : ((List<Object>) state).toArray();
    }
  }

  /** The state holds each value under its key. */
  record Different() implements Aggregator {
    @Override
    public Object add(@Nullable Object state, @Nullable Object value) {
      Map<Object, Object> values =
          state == null ? new LinkedHashMap<>(4) : (Map<Object, Object>) state;
      Object plain = KeyBytes.normalized(value);
      values.putIfAbsent(plain.getClass().isArray() ? new KeyBytes().of(plain) : plain, plain);
      return values;
    }

    @Override
    public Object merge(Object earlier, Object later) {
      ((Map<Object, Object>) earlier).putAll((Map<Object, Object>) later);
      return earlier;
    }

    @Override
    public Object finish(@Nullable Object state) {
      return state == null ? new Object[0] : ((Map<Object, Object>) state).values().toArray();
    }
  }

  /** Welford's and Chan's updates of the count, the mean and the squared distances from it. */
  record Spread(Result result, int lostFreedom) implements Aggregator {
    enum Result {
      VARIANCE,
      DEVIATION
    }

    @Override
    public Object add(@Nullable Object state, @Nullable Object value) {
      double[] moments = state == null ? new double[3] : (double[]) state;
      double distance = (Double) value - moments[1];
      double share = distance / ++moments[0];
      moments[1] += share;
      moments[2] += distance * (distance - share);
      return moments;
    }

    @Override
    public Object merge(Object earlier, Object later) {
      double[] moments = (double[]) earlier;
      double[] more = (double[]) later;
      double distance = more[1] - moments[1];
      double share = distance / (moments[0] + more[0]);
      moments[2] = moments[2] + more[2] + distance * share * moments[0] * more[0];
      moments[1] += share * more[0];
      moments[0] += more[0];
      return moments;
    }

    @Override
    public @Nullable Object finish(@Nullable Object state) {
      if (!(state instanceof double[] moments) || moments[0] == lostFreedom) {
        return null;
      }
      double variance = moments[2] / (moments[0] - lostFreedom);
      return result == Result.VARIANCE ? variance : Math.sqrt(variance);
    }
  }

  /** The state counts how often each number came. */
  record Percentile(double share) implements Aggregator {
    @Override
    public Object add(@Nullable Object state, @Nullable Object value) {
      Map<Double, Long> counts = state == null ? new TreeMap<>() : (Map<Double, Long>) state;
      counts.merge((Double) value, 1L, Long::sum);
      return counts;
    }

    @Override
    public Object merge(Object earlier, Object later) {
      ((Map<Double, Long>) later)
          .forEach(
              (number, count) -> ((Map<Double, Long>) earlier).merge(number, count, Long::sum));
      return earlier;
    }

    @Override
    public @Nullable Object finish(@Nullable Object state) {
      if (state == null) {
        return null;
      }
      Map<Double, Long> counts = (Map<Double, Long>) state;
      double position = (counts.values().stream().mapToLong(each -> each).sum() - 1) * share;
      double below = at(counts, Math.floor(position));
      double above = at(counts, Math.ceil(position));
      return below == above
          ? below
          : (Math.ceil(position) - position) * below + (position - Math.floor(position)) * above;
    }

    private static double at(Map<Double, Long> counts, double position) {
      double passed = 0;
      for (Map.Entry<Double, Long> entry : counts.entrySet()) {
        passed += entry.getValue();
        if (passed > position) {
          return entry.getKey();
        }
      }
      throw new IllegalStateException("A percentile lies within the values.");
    }
  }
}
