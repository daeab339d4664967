package bulti.sql.function;

import static bulti.sql.type.Primitive.DOUBLE;
import static bulti.sql.type.Primitive.INTEGER;
import static bulti.sql.type.Primitive.LONG;

import bulti.core.function.Cursor;
import bulti.sql.error.SqlException;
import bulti.sql.term.Operation;
import bulti.sql.term.Term;
import bulti.sql.type.SqlDecimal;
import bulti.sql.type.SqlType;
import bulti.sql.value.Casts;
import bulti.sql.value.Decimals;
import java.io.Serializable;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Iterator;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Rounding, the functions of doubles, and numbers that depend on a row's place. */
final class MathFunctions {
  @FunctionalInterface
  private interface OnDouble extends Serializable {
    double apply(double value);
  }

  private MathFunctions() {}

  static @Nullable Term define(Invocation call) {
    return switch (call.name()) {
      case "round" -> rounded(call, RoundingMode.HALF_UP);
      case "bround" -> rounded(call, RoundingMode.HALF_EVEN);
      case "floor" -> whole(call.shownAs("FLOOR"), RoundingMode.FLOOR);
      case "ceil" -> whole(call.shownAs("CEIL"), RoundingMode.CEILING);
      case "ceiling" -> whole(call, RoundingMode.CEILING);
      case "sqrt" -> capitalized(call, Math::sqrt);
      case "cbrt" -> capitalized(call, Math::cbrt);
      case "exp" -> capitalized(call, StrictMath::exp);
      case "expm1" -> capitalized(call, StrictMath::expm1);
      case "sin" -> capitalized(call, Math::sin);
      case "cos" -> capitalized(call, Math::cos);
      case "tan" -> capitalized(call, Math::tan);
      case "asin" -> capitalized(call, Math::asin);
      case "acos" -> capitalized(call, Math::acos);
      case "atan" -> capitalized(call, Math::atan);
      case "sinh" -> capitalized(call, Math::sinh);
      case "cosh" -> capitalized(call, Math::cosh);
      case "tanh" -> capitalized(call, Math::tanh);
      case "degrees" -> capitalized(call, Math::toDegrees);
      case "radians" -> capitalized(call, Math::toRadians);
      case "signum" -> capitalized(call, Math::signum);
      case "sign" -> plain(call, Math::signum);
      case "rint" -> plain(call, Math::rint);
      case "ln" -> logarithm(call, 0, StrictMath::log);
      case "log10" -> logarithm(call.shownAs("LOG10"), 0, StrictMath::log10);
      case "log2" -> logarithm(call.shownAs("LOG2"), 0, x -> StrictMath.log(x) / StrictMath.log(2));
      case "log1p" -> logarithm(call.shownAs("LOG1P"), -1, StrictMath::log1p);
      case "log" -> toBase(call.arity(1, 2));
      case "pow" -> ofTwo(call, StrictMath::pow);
      case "power" -> ofTwo(call.shownAs("POWER"), StrictMath::pow);
      case "hypot" -> ofTwo(call.shownAs("HYPOT"), Math::hypot);
      case "atan2" -> ofTwo(call.shownAs("ATAN2"), (y, x) -> Math.atan2(y + 0d, x + 0d));
      case "pi" -> new Term.Constant(Math.PI, DOUBLE, call.arity(0).shownAs("PI").text());
      case "e" -> new Term.Constant(Math.E, DOUBLE, call.arity(0).shownAs("E").text());
      case "rand", "random", "randn" -> random(call.arity(0, 1));
      case "monotonically_increasing_id" ->
          byPlace(
              call.arity(0),
              LONG,
              partition -> LongStream.iterate((long) partition << 33, id -> id + 1).iterator());
      case "spark_partition_id" ->
          byPlace(
              call.arity(0).shownAs("SPARK_PARTITION_ID"),
              INTEGER,
              partition -> IntStream.generate(() -> partition).iterator());
      default -> null;
    };
  }

  private static Term capitalized(Invocation call, OnDouble function) {
    return plain(call.shownAs(call.name().toUpperCase(Locale.ROOT)), function);
  }

  private static Term plain(Invocation call, OnDouble function) {
    return call.takes(DOUBLE).nullable().gives(DOUBLE, (Double value) -> function.apply(value));
  }

  private static Term ofTwo(Invocation call, Kernels.OfTwo<Double, Double> function) {
    return call.takes(DOUBLE, DOUBLE).gives(DOUBLE, function);
  }

  private static Term logarithm(Invocation call, double bound, OnDouble function) {
    return call.takes(DOUBLE)
        .nullable()
        .gives(DOUBLE, (Double value) -> value <= bound ? null : function.apply(value));
  }

  private static Term toBase(Invocation call) {
    if (call.size() == 1) {
      return logarithm(call.written("LOG(E(), %s)"), 0, StrictMath::log);
    }
    return ofTwo(
        call.shownAs("LOG").nullable(),
        (base, x) -> base <= 0 || x <= 0 ? null : StrictMath.log(x) / StrictMath.log(base));
  }

  private static Term whole(Invocation call, RoundingMode mode) {
    if (call.size() == 2) {
      throw SqlException.unsupported("The function " + call.name() + " with a scale");
    }
    call.arity(1).nullable();
    if (call.type(0) instanceof SqlDecimal decimal) {
      SqlDecimal type =
          decimal.scale() == 0 ? decimal : SqlDecimal.capped(decimal.wholeDigits() + 1, 0);
      return call.gives(type, (BigDecimal number) -> number.setScale(0, mode));
    } else if (call.type(0) == LONG) {
      return call.gives(LONG, (Long number) -> number);
    }
    return call.takes(DOUBLE)
        .gives(
            LONG, (Double x) -> (long) (mode == RoundingMode.FLOOR ? Math.floor(x) : Math.ceil(x)));
  }

  private static Term rounded(Invocation call, RoundingMode mode) {
    SqlType type = call.orDefault(1, 0, INTEGER).arity(2).number(0);
    Object given = call.takesAt(1, INTEGER).nullable().constant(1);
    // No number has digits beyond these places, and a larger scale would only cost time.
    int scale = given == null ? 0 : Math.max(-400, Math.min(400, (Integer) given));
    if (type instanceof SqlDecimal decimal) {
      int kept = Math.max(0, Math.min(decimal.scale(), scale));
      SqlDecimal result =
          SqlDecimal.capped(Math.max(decimal.wholeDigits(), -scale) + 1 + kept, kept);
      return call.gives(
          result,
          (BigDecimal number, Integer unused) ->
              Decimals.fitOrFail(number.setScale(Math.min(scale, kept), mode), result));
    }
    return call.gives(type, (Number number, Integer unused) -> round(number, type, scale, mode));
  }

  private static Object round(Number number, SqlType type, int scale, RoundingMode mode) {
    if (!Double.isFinite(number.doubleValue()) || (type.isIntegral() && scale >= 0)) {
      return number;
    } else if (type.isFloating()) {
      BigDecimal result = BigDecimal.valueOf(number.doubleValue()).setScale(scale, mode);
      return type == DOUBLE ? (Object) result.doubleValue() : (Object) result.floatValue();
    }
    BigInteger whole = BigDecimal.valueOf(number.longValue()).setScale(scale, mode).toBigInteger();
    Object result = whole.bitLength() < Long.SIZE ? Casts.narrowed(whole.longValue(), type) : null;
    if (result == null) {
      throw Arithmetic.overflow("Rounding the " + type.sql() + " " + number);
    }
    return result;
  }

  /** The seed is drawn now, so that a task that runs again gives the same numbers. */
  private static Term random(Invocation call) {
    call.orDefault(0, ThreadLocalRandom.current().nextLong(), LONG);
    long seed = call.takes(LONG).constant(0) instanceof Long given ? given : 0;
    boolean normal = call.name().equals("randn");
    return byPlace(
        call,
        DOUBLE,
        partition -> {
          SplittableRandom random = new SplittableRandom(seed + partition).split();
          return Stream.generate(() -> normal ? random.nextGaussian() : random.nextDouble())
              .iterator();
        });
  }

  @FunctionalInterface
  private interface Sequence extends Serializable {
    Iterator<?> in(int partition);
  }

  private static Term byPlace(Invocation call, SqlType type, Sequence sequence) {
    Operation.Streamed.Bodies bodies =
        partition ->
            (rows, scope) -> {
              Iterator<?> values = sequence.in(partition);
              return new Cursor() {
                @Override
                protected Object advance() {
                  if (!rows.hasNext()) {
                    return END;
                  }
                  rows.next();
                  return values.next();
                }
              };
            };
    return call.nullable(false).applies(type, new Operation.Streamed(call.name(), false, bodies));
  }
}
