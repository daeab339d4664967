package bulti.sql.function;

import static bulti.sql.type.Primitive.BOOLEAN;
import static bulti.sql.type.Primitive.DOUBLE;
import static bulti.sql.type.Primitive.FLOAT;

import bulti.sql.term.Evaluators;
import bulti.sql.term.RowEvaluator;
import bulti.sql.term.Term;
import bulti.sql.type.Primitive;
import bulti.sql.type.SqlField;
import bulti.sql.type.SqlStruct;
import bulti.sql.type.SqlType;
import bulti.sql.value.KeyBytes;
import bulti.sql.value.Orderings;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Comparisons, three-valued logic, and the functions that choose among their arguments. */
final class Conditions {
  private Conditions() {}

  static @Nullable Term define(Invocation call) {
    return switch (call.name()) {
      case "=", "<", "<=", ">", ">=" -> comparison(call);
      case "<=>" -> nullSafeEquality(call);
      case "!=" -> BuiltIns.call("not", call.options(), other(call, "=", call.arguments()));
      case "and" -> connective(call, false);
      case "or" -> connective(call, true);
      case "not" ->
          call.arity(1).written("(NOT %s)").takes(BOOLEAN).gives(BOOLEAN, (Boolean b) -> !b);
      case "isnull" -> nullTest(call.arity(1).written("(%s IS NULL)"), true);
      case "isnotnull" -> nullTest(call.arity(1).written("(%s IS NOT NULL)"), false);
      case "in" -> membership(call.atLeast(1));
      case "between" -> between(call.arity(3));
      case "case" -> choice(call.spelled(caseText(call)));
      case "if" -> choice(call.arity(3).written("(IF(%s, %s, %s))"));
      case "coalesce" -> firstPresent(call.atLeast(1));
      case "nvl", "ifnull" -> firstPresent(call.arity(2));
      case "nvl2" ->
          choice(
              call.arity(3)
                  .writtenAsGiven()
                  .set(0, BuiltIns.call("isnotnull", call.options(), call.argument(0))));
      case "nullif" -> nullIf(call.arity(2));
      case "greatest" -> extreme(call.atLeast(2), 1);
      case "least" -> extreme(call.atLeast(2), -1);
      case "isnan" -> notANumber(call.arity(1));
      case "nanvl" -> insteadOfNotANumber(call.arity(2));
      default -> null;
    };
  }

  private static Term other(Invocation call, String name, List<Term> arguments) {
    return BuiltIns.call(name, arguments, false, call.options());
  }

  private static Orderings.Order comparable(Invocation call) {
    call.arity(2).infix(call.name());
    Arithmetic.narrowLiteral(call);
    if (call.type(0) instanceof SqlStruct left && call.type(1) instanceof SqlStruct right) {
      // Structs are compared by position, whatever their fields are called.
      if (left.types().equals(right.types())) {
        call.cast(0, left.asNullable()).cast(1, left.asNullable());
      }
    }
    return Orderings.of(call.unify(IntStream.of(0, 1), "BINARY_OP_DIFF_TYPES"));
  }

  private static Term comparison(Invocation call) {
    if (!call.name().equals("=")) {
      roundConstant(call.arity(2));
    }
    Orderings.Order order = comparable(call);
    Kernels.OfTwo<Object, Object> test =
        switch (call.name()) {
          case "<" -> (left, right) -> order.compare(left, right) < 0;
          case "<=" -> (left, right) -> order.compare(left, right) <= 0;
          case ">" -> (left, right) -> order.compare(left, right) > 0;
          case ">=" -> (left, right) -> order.compare(left, right) >= 0;
          default ->
              KeyBytes.isOwnKey(call.type(0))
                  ? Object::equals
                  : (left, right) -> order.compare(left, right) == 0;
        };
    return call.gives(BOOLEAN, test);
  }

  private static Term nullSafeEquality(Invocation call) {
    Orderings.Order order = comparable(call);
    return call.nullable(false)
        .computes(
            BOOLEAN, Kernels.ofNullable(both -> order.compareNullable(both[0], both[1]) == 0));
  }

  /** AND or OR over any number of conditions, of which the first that is decisive ends it. */
  private static Term connective(Invocation call, boolean decisive) {
    String word = decisive ? " OR " : " AND ";
    call.atLeast(2);
    call.spelled(
        "(".repeat(call.size() - 1)
            + call.argument(0).text()
            + call.joined(1, ")" + word, word, ")"));
    if (call.unify(IntStream.range(0, call.size()), "BINARY_OP_DIFF_TYPES") != BOOLEAN
        && call.type(0) != Primitive.NULL) {
      throw call.mismatch("BINARY_OP_WRONG_TYPE", "it takes BOOLEAN, not " + call.type(0).sql());
    }
    return call.computes(
        BOOLEAN,
        conditions ->
            row -> {
              Boolean result = !decisive;
              for (RowEvaluator condition : conditions) {
                if (!(condition.evaluate(row) instanceof Boolean truth)) {
                  result = null;
                } else if (truth == decisive) {
                  return truth;
                }
              }
              return result;
            });
  }

  private static Term nullTest(Invocation call, boolean wanted) {
    return call.nullable(false)
        .computes(BOOLEAN, arguments -> row -> (arguments[0].evaluate(row) == null) == wanted);
  }

  private static Term membership(Invocation call) {
    call.spelled("(" + call.argument(0).text() + call.joined(1, ", ", " IN (", "))"));
    if (call.type(0) instanceof SqlStruct sought) {
      for (int i = 1; i < call.arguments().size(); i++) {
        if (call.type(i) instanceof SqlStruct listed && listed.size() == sought.size()) {
          call.cast(i, namedLike(sought, listed));
        }
      }
    }
    SqlType type = call.unify();
    Orderings.Order order = Orderings.of(type);
    return call.computes(
        BOOLEAN,
        arguments -> {
          RowEvaluator sought = arguments[0];
          RowEvaluator[] listed = Arrays.copyOfRange(arguments, 1, arguments.length);
          if (listed.length == 0) {
            return row -> false;
          }
          return Arrays.stream(listed).allMatch(Evaluators.Fixed.class::isInstance)
              ? amongConstants(sought, Evaluators.evaluateAll(listed, new Object[0]), order)
              : row -> among(sought.evaluate(row), listed, row, order);
        });
  }

  /** The types of one struct under the names of another, as tuples are compared by position. */
  private static SqlStruct namedLike(SqlStruct names, SqlStruct types) {
    return new SqlStruct(
        IntStream.range(0, types.size())
            .mapToObj(i -> new SqlField(names.field(i).name(), types.field(i).type(), true))
            .toList());
  }

  private static RowEvaluator amongConstants(
      RowEvaluator sought, @Nullable Object[] values, Orderings.Order order) {
    Object[] sorted = Arrays.stream(values).filter(Objects::nonNull).sorted(order).toArray();
    Boolean missing = sorted.length < values.length ? null : false;
    return row -> {
      Object value = sought.evaluate(row);
      if (value == null) {
        return null;
      }
      return Arrays.binarySearch(sorted, value, order) >= 0 ? Boolean.TRUE : missing;
    };
  }

  private static @Nullable Boolean among(
      @Nullable Object value,
      RowEvaluator[] listed,
      @Nullable Object[] row,
      Orderings.Order order) {
    if (value == null) {
      return null;
    }
    Boolean result = false;
    for (RowEvaluator each : listed) {
      Object candidate = each.evaluate(row);
      if (candidate == null) {
        result = null;
      } else if (order.compare(value, candidate) == 0) {
        return true;
      }
    }
    return result;
  }

  private static Term between(Invocation call) {
    // The value in the middle is cast as a column would be, even if it is a literal.
    Term value = call.argument(0).wrapped(call.argument(0).text());
    Term above = BuiltIns.call(">=", call.options(), value, call.argument(1));
    Term below = BuiltIns.call("<=", call.options(), value, call.argument(2));
    return other(call, "and", List.of(above, below)).written(call.text());
  }

  private static String caseText(Invocation call) {
    StringBuilder text = new StringBuilder("CASE");
    for (int i = 0; i < call.size(); i++) {
      text.append(i % 2 == 1 ? " THEN " : i + 1 < call.size() ? " WHEN " : " ELSE ");
      text.append(call.argument(i).text());
    }
    return text + " END";
  }

  /** The arguments are conditions and results in turn, and perhaps a last result. */
  private static Term choice(Invocation call) {
    int last = call.size() - 1;
    for (int i = 0; i < last; i += 2) {
      if (call.type(i) != BOOLEAN
          && !(call.type(i) == Primitive.NULL && call.name().equals("if"))) {
        throw call.unexpected(i, "BOOLEAN");
      }
    }
    int[] results = IntStream.rangeClosed(0, last).filter(i -> i % 2 == 1 || i == last).toArray();
    SqlType type = call.unify(Arrays.stream(results), "DATA_DIFF_TYPES");
    return call.nullable(mayChooseNull(call))
        .computes(
            type,
            parts ->
                row -> {
                  for (int i = 0; i < last; i += 2) {
                    if (parts[i].holds(row)) {
                      return parts[i + 1].evaluate(row);
                    }
                  }
                  return last % 2 == 0 ? parts[last].evaluate(row) : null;
                });
  }

  private static boolean mayChooseNull(Invocation call) {
    for (int i = 0; i + 1 < call.size(); i += 2) {
      if (call.argument(i + 1).nullable()) {
        return true;
      } else if (call.name().equals("case")
          && call.argument(i) instanceof Term.Constant condition
          && Objects.equals(condition.value(), true)) {
        return false;
      }
    }
    return call.size() % 2 == 0 || call.argument(call.size() - 1).nullable();
  }

  /** A whole number is compared with the whole number next to a decimal constant. */
  private static void roundConstant(Invocation call) {
    for (int side = 0; side < 2; side++) {
      if (call.type(1 - side).isIntegral()
          && call.argument(side) instanceof Term.Constant constant
          && constant.value() instanceof BigDecimal number
          && number.precision() - number.scale() < 19) {
        boolean down = (call.name().equals(">") || call.name().equals("<=")) == (side == 1);
        long whole =
            number.setScale(0, down ? RoundingMode.FLOOR : RoundingMode.CEILING).longValue();
        call.set(side, BuiltIns.constant(whole, Primitive.LONG, call.options()));
      }
    }
  }

  private static Term firstPresent(Invocation call) {
    SqlType type = call.unify();
    return call.nullable(call.arguments().stream().allMatch(Term::nullable))
        .computes(
            type,
            arguments ->
                row -> {
                  for (RowEvaluator argument : arguments) {
                    Object value = argument.evaluate(row);
                    if (value != null) {
                      return value;
                    }
                  }
                  return null;
                });
  }

  private static Term nullIf(Invocation call) {
    Term equal = other(call, "=", call.arguments());
    Term nothing = BuiltIns.constant(null, call.type(0), call.options());
    return other(call, "if", List.of(equal, nothing, call.argument(0))).written(call.text());
  }

  private static Term extreme(Invocation call, int sign) {
    if (call.types().contains(Primitive.STRING)
        && call.types().stream()
            .anyMatch(type -> type != Primitive.STRING && type != Primitive.NULL)) {
      throw call.mismatch("DATA_DIFF_TYPES", "text does not go together with other types");
    }
    SqlType type = call.unify();
    Orderings.Order order = Orderings.of(type);
    return call.nullable(call.arguments().stream().allMatch(Term::nullable))
        .computes(
            type,
            Kernels.ofNullable(
                values -> {
                  Object best = null;
                  for (Object value : values) {
                    if (value != null && (best == null || sign * order.compare(value, best) > 0)) {
                      best = value;
                    }
                  }
                  return best;
                }));
  }

  private static Term notANumber(Invocation call) {
    return call.takes(call.type(0) == FLOAT ? FLOAT : DOUBLE)
        .nullable(false)
        .computes(BOOLEAN, arguments -> row -> isNotANumber(arguments[0].evaluate(row)));
  }

  private static Term insteadOfNotANumber(Invocation call) {
    SqlType type = call.type(0) == FLOAT && call.type(1) == FLOAT ? FLOAT : DOUBLE;
    return call.takes(type, type)
        .computes(
            type,
            arguments ->
                row -> {
                  Object value = arguments[0].evaluate(row);
                  return isNotANumber(value) ? arguments[1].evaluate(row) : value;
                });
  }

  private static boolean isNotANumber(@Nullable Object value) {
    return value instanceof Number number && Double.isNaN(number.doubleValue());
  }
}
