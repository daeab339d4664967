package bulti.sql.function;

import static bulti.sql.type.Primitive.DOUBLE;
import static bulti.sql.type.Primitive.FLOAT;
import static bulti.sql.type.Primitive.INTEGER;
import static bulti.sql.type.Primitive.LONG;
import static bulti.sql.type.Primitive.NULL;

import bulti.sql.error.SqlException;
import bulti.sql.term.Operation;
import bulti.sql.term.RowEvaluator;
import bulti.sql.term.Term;
import bulti.sql.type.Primitive;
import bulti.sql.type.SqlDecimal;
import bulti.sql.type.SqlType;
import bulti.sql.value.Casts;
import bulti.sql.value.Decimals;
import java.io.Serializable;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The operators on numbers. Overflow and division by zero are failures. */
final class Arithmetic {
  private static final int LEAST_KEPT_SCALE = 6;

  @FunctionalInterface
  private interface OnLongs extends Serializable {
    long apply(long left, long right);
  }

  @FunctionalInterface
  private interface OnDoubles extends Serializable {
    double apply(double left, double right);
  }

  private Arithmetic() {}

  static @Nullable Term define(Invocation call) {
    return switch (call.name()) {
      case "+" -> call.size() == 1 ? same(call.written("(+ %s)")) : sum(call.arity(2).infix("+"));
      case "-" ->
          call.size() == 1 ? negation(call.written("(- %s)")) : sum(call.arity(2).infix("-"));
      case "*" -> product(call.arity(2).infix("*"));
      case "/" -> quotient(call.arity(2).infix("/"));
      case "%" -> remainder(call.arity(2).infix("%"), false);
      case "mod" -> remainder(call.arity(2), false);
      case "pmod" -> remainder(call.arity(2), true);
      case "div" -> wholeQuotient(call.arity(2).infix("div"));
      case "positive" -> same(call.arity(1).written("(+ %s)"));
      case "negative" -> negation(call.arity(1));
      case "abs" -> magnitude(call.arity(1));
      case "try_add" -> orNull(call, "+");
      case "try_subtract" -> orNull(call, "-");
      case "try_multiply" -> orNull(call, "*");
      case "try_divide" -> orNull(call, "/");
      case "&" -> bitwise(call, (left, right) -> left & right);
      case "|" -> bitwise(call, (left, right) -> left | right);
      case "^" -> bitwise(call, (left, right) -> left ^ right);
      case "~" -> complement(call.arity(1).written("~%s"));
      case "shiftleft", "shiftright" -> shift(call.arity(2));
      default -> null;
    };
  }

  /** Beside a decimal, a whole literal counts only the digits that it has. */
  static void narrowLiteral(Invocation call) {
    for (int side = 0; side < 2; side++) {
      if (call.type(1 - side) instanceof SqlDecimal
          && call.argument(side) instanceof Term.Constant literal
          && literal.type().isIntegral()
          && literal.type() != Primitive.BYTE
          && literal.value() instanceof Number number) {
        call.cast(side, SqlDecimal.of(BigDecimal.valueOf(number.longValue())));
      }
    }
  }

  static SqlException overflow(String what) {
    return new SqlException(
        SqlException.Kind.ARITHMETIC,
        "ARITHMETIC_OVERFLOW",
        what + " overflows. Cast to a wider type, or use a try_ function to get null.");
  }

  /** A type of at most 38 digits, which gives up scale before whole digits. */
  static SqlDecimal adjusted(int precision, int scale) {
    if (precision <= SqlDecimal.MOST_DIGITS) {
      return new SqlDecimal(precision, scale);
    }
    int left = SqlDecimal.MOST_DIGITS - (precision - scale);
    return new SqlDecimal(
        SqlDecimal.MOST_DIGITS, Math.max(left, Math.min(scale, LEAST_KEPT_SCALE)));
  }

  /** Casts both operands to one kind of number. Decimals keep their own precisions. */
  private static SqlType operands(Invocation call) {
    narrowLiteral(call);
    SqlType common = Coercion.common(call.type(0), call.type(1), call.options());
    if (common instanceof SqlDecimal) {
      for (int side = 0; side < 2; side++) {
        call.cast(side, call.type(side) == NULL ? common : SqlDecimal.holding(call.type(side)));
      }
      return common;
    }
    SqlType type = call.unify(IntStream.of(0, 1), "BINARY_OP_DIFF_TYPES");
    if (type == NULL) {
      return call.takes(DOUBLE, DOUBLE).type(0);
    } else if (!type.isNumeric()) {
      throw call.mismatch("BINARY_OP_WRONG_TYPE", "it takes numbers, not " + type.sql());
    }
    return type;
  }

  private static SqlDecimal decimal(Invocation call, int side) {
    return (SqlDecimal) call.type(side);
  }

  private static Term sum(Invocation call) {
    boolean adds = call.name().equals("+");
    if (call.type(0).isDateTime() || call.type(1).isDateTime()) {
      return shiftedDate(call, adds);
    } else if (!(operands(call) instanceof SqlDecimal)) {
      return adds
          ? primitive(call, Math::addExact, Double::sum)
          : primitive(call, Math::subtractExact, (left, right) -> left - right);
    }
    int scale = Math.max(decimal(call, 0).scale(), decimal(call, 1).scale());
    int whole = Math.max(decimal(call, 0).wholeDigits(), decimal(call, 1).wholeDigits());
    SqlDecimal type = adjusted(whole + scale + 1, scale);
    return call.gives(
        type,
        (BigDecimal left, BigDecimal right) ->
            Decimals.fitOrFail(adds ? left.add(right) : left.subtract(right), type));
  }

  private static Term shiftedDate(Invocation call, boolean adds) {
    int date = call.type(0).isDateTime() ? 0 : 1;
    SqlType amount = call.type(1 - date);
    if (!adds && (date == 1 || !amount.isNumeric())) {
      throw SqlException.unsupported(
          "Subtracting dates or timestamps, which gives an interval (datediff gives days),");
    } else if (call.type(date) != Primitive.DATE) {
      throw call.mismatch("BINARY_OP_DIFF_TYPES", "only an INTERVAL is added to a timestamp");
    }
    return BuiltIns.call(
        adds ? "date_add" : "date_sub",
        call.options(),
        call.argument(date),
        call.argument(1 - date));
  }

  private static Term product(Invocation call) {
    if (!(operands(call) instanceof SqlDecimal)) {
      return primitive(call, Math::multiplyExact, (left, right) -> left * right);
    }
    SqlDecimal type =
        adjusted(
            decimal(call, 0).precision() + decimal(call, 1).precision() + 1,
            decimal(call, 0).scale() + decimal(call, 1).scale());
    return call.gives(
        type,
        (BigDecimal left, BigDecimal right) -> Decimals.fitOrFail(left.multiply(right), type));
  }

  private static Term primitive(Invocation call, OnLongs whole, OnDoubles floating) {
    SqlType type = call.type(0);
    String symbol = " " + call.name() + " ";
    if (type == DOUBLE) {
      return call.gives(type, (Double left, Double right) -> floating.apply(left, right));
    } else if (type == FLOAT) {
      return call.gives(type, (Float left, Float right) -> (float) floating.apply(left, right));
    }
    return call.gives(
        type,
        (Number left, Number right) -> {
          Object result;
          try {
            result = Casts.narrowed(whole.apply(left.longValue(), right.longValue()), type);
          } catch (ArithmeticException e) {
            result = null;
          }
          if (result != null) {
            return result;
          } else if (type == INTEGER || type == LONG) {
            throw overflow("The " + type.sql() + " " + left + symbol + right);
          }
          throw new SqlException(
              SqlException.Kind.ARITHMETIC,
              "BINARY_ARITHMETIC_OVERFLOW",
              "The " + type.sql() + " " + left + symbol + right + " overflows.");
        });
  }

  private static Term quotient(Invocation call) {
    if (!(operands(call) instanceof SqlDecimal)) {
      return dividing(
          call.takes(DOUBLE, DOUBLE),
          DOUBLE,
          "DIVIDE_BY_ZERO",
          (left, right) -> left.doubleValue() / right.doubleValue());
    }
    int scale =
        Math.max(LEAST_KEPT_SCALE, decimal(call, 0).scale() + decimal(call, 1).precision() + 1);
    SqlDecimal type =
        adjusted(decimal(call, 0).wholeDigits() + decimal(call, 1).scale() + scale, scale);
    return dividing(
        call,
        type,
        "DIVIDE_BY_ZERO",
        (left, right) ->
            Decimals.fitOrFail(
                ((BigDecimal) left).divide((BigDecimal) right, type.scale(), RoundingMode.HALF_UP),
                type));
  }

  private static Term wholeQuotient(Invocation call) {
    SqlType type = operands(call);
    if (type.isFloating()) {
      throw call.mismatch("BINARY_OP_WRONG_TYPE", "it takes whole numbers or decimals");
    }
    return dividing(
        call,
        LONG,
        "DIVIDE_BY_ZERO",
        (left, right) -> {
          if (left instanceof BigDecimal decimal) {
            return decimal.divideToIntegralValue((BigDecimal) right).longValue();
          } else if (left.longValue() == Long.MIN_VALUE && right.longValue() == -1) {
            throw overflow(left + " div -1");
          }
          return left.longValue() / right.longValue();
        });
  }

  private static Term remainder(Invocation call, boolean positive) {
    SqlType common = operands(call);
    Kernels.OfTwo<Number, Number> function;
    SqlType type = common;
    if (common instanceof SqlDecimal) {
      int scale = Math.max(decimal(call, 0).scale(), decimal(call, 1).scale());
      int whole = Math.min(decimal(call, 0).wholeDigits(), decimal(call, 1).wholeDigits());
      SqlDecimal result = adjusted(whole + scale, scale);
      type = result;
      function =
          (left, right) -> {
            BigDecimal divisor = (BigDecimal) right;
            BigDecimal rest = ((BigDecimal) left).remainder(divisor);
            return Decimals.fitOrFail(
                positive && rest.signum() < 0 ? rest.add(divisor).remainder(divisor) : rest,
                result);
          };
    } else if (common == FLOAT) {
      function =
          (left, right) -> {
            float rest = left.floatValue() % right.floatValue();
            return positive && rest < 0 ? (rest + right.floatValue()) % right.floatValue() : rest;
          };
    } else if (common == DOUBLE) {
      function =
          (left, right) -> {
            double rest = left.doubleValue() % right.doubleValue();
            return positive && rest < 0 ? (rest + right.doubleValue()) % right.doubleValue() : rest;
          };
    } else {
      function =
          (left, right) -> {
            long divisor = right.longValue();
            long rest = left.longValue() % divisor;
            return Casts.narrowed(positive && rest < 0 ? (rest + divisor) % divisor : rest, common);
          };
    }
    return dividing(call, type, "REMAINDER_BY_ZERO", function);
  }

  /** The divisor is evaluated first, and zero is a failure only beside a dividend. */
  private static Term dividing(
      Invocation call, SqlType type, String condition, Kernels.OfTwo<Number, Number> function) {
    String text = call.text();
    Operation.Kernel reversed =
        Kernels.ofTwo(
            (Number right, Number left) -> {
              if (right.doubleValue() == 0) {
                throw new SqlException(
                    SqlException.Kind.ARITHMETIC,
                    condition,
                    "Division by zero in " + text + ". Use try_divide to get null.");
              }
              return function.apply(left, right);
            });
    return call.nullable()
        .computes(type, sides -> reversed.over(new RowEvaluator[] {sides[1], sides[0]}));
  }

  private static Term same(Invocation call) {
    return call.computes(call.number(0), arguments -> arguments[0]);
  }

  private static Term negation(Invocation call) {
    SqlType type = call.number(0);
    return call.gives(type, (Number number) -> negated(number, type));
  }

  private static Term magnitude(Invocation call) {
    SqlType type = call.number(0);
    return call.gives(
        type,
        (Number number) ->
            Double.compare(number.doubleValue(), 0) < 0 ? negated(number, type) : number);
  }

  private static Object negated(Number number, SqlType type) {
    if (number instanceof BigDecimal decimal) {
      return decimal.negate();
    } else if (number instanceof Double wide) {
      return -wide;
    } else if (number instanceof Float narrow) {
      return -narrow;
    }
    Object result = Casts.narrowed(-number.longValue(), type);
    if (result == null || number.longValue() == Long.MIN_VALUE) {
      throw overflow("Negating the " + type.sql() + " " + number);
    }
    return result;
  }

  /** Only the operator's own failure becomes null, not one of an operand. */
  private static Term orNull(Invocation call, String symbol) {
    Term.Apply strict =
        (Term.Apply) BuiltIns.call(symbol, call.arity(2).arguments(), false, call.options());
    boolean divides = symbol.equals("/");
    RowEvaluator[] sides = {row -> row[divides ? 1 : 0], row -> row[divides ? 0 : 1]};
    RowEvaluator operator = ((Operation.Scalar) strict.operation()).kernel().over(sides);
    return call.writtenAsGiven()
        .set(0, strict.children().get(divides ? 1 : 0))
        .set(1, strict.children().get(divides ? 0 : 1))
        .nullable()
        .computes(
            strict.type(),
            Kernels.ofAll(
                operands -> {
                  try {
                    return operator.evaluate(operands);
                  } catch (SqlException e) {
                    return null;
                  }
                }));
  }

  private static Term bitwise(Invocation call, OnLongs function) {
    SqlType type = operands(call.arity(2).infix(call.name()));
    if (!type.isIntegral()) {
      throw call.mismatch("BINARY_OP_WRONG_TYPE", "it takes whole numbers");
    }
    return primitive(call, function, (left, right) -> Double.NaN);
  }

  private static Term complement(Invocation call) {
    SqlType type = call.type(0);
    if (!type.isIntegral()) {
      throw call.unexpected(0, "a whole number");
    }
    return call.gives(type, (Number number) -> Casts.narrowed(~number.longValue(), type));
  }

  private static Term shift(Invocation call) {
    boolean left = call.name().equals("shiftleft");
    return call.type(0) == LONG
        ? call.takes(LONG, INTEGER)
            .gives(LONG, (Long bits, Integer by) -> left ? bits << by : bits >> by)
        : call.takes(INTEGER, INTEGER)
            .gives(INTEGER, (Integer bits, Integer by) -> left ? bits << by : bits >> by);
  }
}
