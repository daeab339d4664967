package bulti.sql.function;

import static bulti.sql.type.Primitive.BOOLEAN;
import static bulti.sql.type.Primitive.INTEGER;
import static bulti.sql.type.Primitive.LONG;
import static bulti.sql.type.Primitive.STRING;

import bulti.sql.error.SqlException;
import bulti.sql.term.Term;
import bulti.sql.type.Primitive;
import bulti.sql.type.SqlArray;
import bulti.sql.type.SqlType;
import bulti.sql.value.Casts;
import bulti.sql.value.KeyBytes;
import bulti.sql.value.Orderings;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Functions of whole arrays. */
final class ArrayFunctions {
  private static final int LONGEST = Integer.MAX_VALUE - 15;

  private ArrayFunctions() {}

  static @Nullable Term define(Invocation call) {
    return switch (call.name()) {
      case "array_contains" -> containment(call);
      case "array_position" -> position(call);
      case "array_remove" -> removal(call);
      case "sort_array" -> sorted(call.orDefault(1, true, BOOLEAN).arity(2));
      case "array_max" -> extreme(call.arity(1), 1);
      case "array_min" -> extreme(call.arity(1), -1);
      case "array_distinct" ->
          call.arity(1)
              .gives(comparable(call), (Object[] all) -> distinct(all, new Object[0], false));
      case "array_union", "array_intersect", "array_except" -> combination(call.arity(2));
      case "array_join" -> joined(call.arity(2, 3));
      case "flatten" -> flattened(call.arity(1));
      case "slice" ->
          call.arity(3)
              .takesAt(1, INTEGER)
              .takesAt(2, INTEGER)
              .gives(call.array(0), ArrayFunctions::slice);
      case "sequence" -> sequence(call.arity(2, 3));
      default -> null;
    };
  }

  static Term reversed(Invocation call) {
    return call.gives(
        call.type(0),
        (Object[] elements) -> {
          Object[] copy = elements.clone();
          Collections.reverse(Arrays.asList(copy));
          return copy;
        });
  }

  static Term concatenation(Invocation call) {
    return call.computes(call.unify(), Kernels.ofAll(ArrayFunctions::flatten));
  }

  private static SqlArray comparable(Invocation call) {
    SqlArray type = call.array(0);
    Orderings.Order unused = Orderings.of(type);
    return type;
  }

  /** Casts an array and a value that is sought in it to one type of element. */
  private static Orderings.Order sought(Invocation call) {
    SqlArray array = call.arity(2).array(0);
    SqlType common = Coercion.common(array.element(), call.type(1), call.options());
    if (call.type(1) == Primitive.NULL) {
      throw call.mismatch("NULL_TYPE", "an untyped null cannot be sought");
    } else if (common == null || (array.element() == STRING) != (call.type(1) == STRING)) {
      throw call.mismatch(
          "ARRAY_FUNCTION_DIFF_TYPES", call.type(0).sql() + " holds no " + call.type(1).sql());
    }
    call.cast(0, new SqlArray(common, array.containsNull())).cast(1, common);
    return Orderings.of(common);
  }

  private static int indexOf(Object[] elements, Object value, Orderings.Order order) {
    for (int i = 0; i < elements.length; i++) {
      if (order.compareNullable(elements[i], value) == 0) {
        return i;
      }
    }
    return -1;
  }

  private static Term containment(Invocation call) {
    Orderings.Order order = sought(call);
    return call.nullable(call.hasNullable(0) || call.array(0).containsNull())
        .gives(
            BOOLEAN,
            (Object[] elements, Object value) -> {
              boolean found = indexOf(elements, value, order) >= 0;
              return (found || !Arrays.asList(elements).contains(null)) ? found : null;
            });
  }

  private static Term position(Invocation call) {
    Orderings.Order order = sought(call);
    return call.gives(LONG, (Object[] all, Object value) -> indexOf(all, value, order) + 1L);
  }

  private static Term removal(Invocation call) {
    Orderings.Order order = sought(call);
    return call.gives(
        call.type(0),
        (Object[] elements, Object value) ->
            Arrays.stream(elements)
                .filter(each -> order.compareNullable(each, value) != 0)
                .toArray());
  }

  private static Term sorted(Invocation call) {
    Orderings.Order order = Orderings.of(call.array(0).element());
    return call.takesAt(1, BOOLEAN)
        .gives(
            call.type(0),
            (Object[] elements, Boolean ascending) -> {
              Comparator<Object> rising = order::compareNullable;
              return Arrays.stream(elements)
                  .sorted(ascending ? rising : rising.reversed())
                  .toArray();
            });
  }

  private static Term extreme(Invocation call, int sign) {
    SqlType element = call.array(0).element();
    Orderings.Order order = Orderings.of(element);
    return call.nullable()
        .gives(
            element,
            (Object[] elements) ->
                Arrays.stream(elements)
                    .filter(Objects::nonNull)
                    .max((one, other) -> sign * order.compare(one, other))
                    .orElse(null));
  }

  private static Term combination(Invocation call) {
    boolean leftNulls = comparable(call).containsNull();
    boolean rightNulls = call.array(1).containsNull();
    SqlArray common = (SqlArray) call.unify(IntStream.of(0, 1), "BINARY_ARRAY_DIFF_TYPES");
    if (call.name().equals("array_union")) {
      return call.computes(
          common,
          Kernels.ofAll(
              both ->
                  distinct(
                      (Object[]) Objects.requireNonNull(flatten(both)), new Object[0], false)));
    }
    boolean shared = call.name().equals("array_intersect");
    return call.gives(
        new SqlArray(common.element(), leftNulls && (rightNulls || !shared)),
        (Object[] left, Object[] right) -> distinct(left, right, shared));
  }

  /** The different elements that are among the others, or those that are not. */
  private static Object[] distinct(Object[] elements, Object[] others, boolean among) {
    KeyBytes bytes = new KeyBytes();
    Set<String> theirs = Arrays.stream(others).map(bytes::of).collect(Collectors.toSet());
    Set<String> seen = new HashSet<>();
    List<Object> kept = new ArrayList<>();
    for (Object element : elements) {
      String key = bytes.of(element);
      if (theirs.contains(key) == among && seen.add(key)) {
        kept.add(element);
      }
    }
    return kept.toArray();
  }

  private static Term joined(Invocation call) {
    call.takesAt(0, new SqlArray(STRING, true));
    IntStream.range(1, call.size()).forEach(i -> call.takesAt(i, STRING));
    return call.computes(
        STRING,
        Kernels.ofAll(
            values ->
                Arrays.stream((Object[]) values[0])
                    .map(
                        element ->
                            (String) (element == null && values.length > 2 ? values[2] : element))
                    .filter(Objects::nonNull)
                    .collect(Collectors.joining((String) values[1]))));
  }

  private static Term flattened(Invocation call) {
    if (!(call.array(0).element() instanceof SqlArray inner)) {
      throw call.unexpected(0, "an array of arrays");
    }
    return call.nullable(call.hasNullable(0) || call.array(0).containsNull())
        .gives(inner, ArrayFunctions::flatten);
  }

  private static @Nullable Object flatten(Object[] arrays) {
    return Arrays.asList(arrays).contains(null)
        ? null
        : Arrays.stream(arrays).flatMap(each -> Arrays.stream((Object[]) each)).toArray();
  }

  private static Object[] slice(Object[] elements, int start, int length) {
    if (start == 0 || length < 0) {
      throw SqlException.runtime(
          start == 0 ? "INVALID_PARAMETER_VALUE.START" : "INVALID_PARAMETER_VALUE.LENGTH",
          "A slice starts from 1 or -1, and its length is not negative.");
    }
    int from = NestedValues.fromOne(start, elements.length);
    return from < 0 || from >= elements.length
        ? new Object[0]
        : Arrays.copyOfRange(elements, from, from + Math.min(length, elements.length - from));
  }

  private static Term sequence(Invocation call) {
    if (!call.types().stream().allMatch(SqlType::isIntegral)) {
      throw SqlException.unsupported("The function sequence of other than whole numbers");
    }
    SqlType type = call.unify();
    return call.computes(
        new SqlArray(type, false),
        Kernels.ofAll(
            bounds -> {
              long first = ((Number) bounds[0]).longValue();
              long last = ((Number) bounds[1]).longValue();
              long step =
                  bounds.length > 2 ? ((Number) bounds[2]).longValue() : first <= last ? 1 : -1;
              if (first != last && Long.compare(last, first) != Long.signum(step)) {
                throw new IllegalArgumentException(
                    "Steps of " + step + " never lead from " + first + " to " + last + ".");
              }
              long steps = first == last ? 0 : Math.subtractExact(last, first) / step;
              if (steps >= LONGEST) {
                throw SqlException.runtime(
                    "COLLECTION_SIZE_LIMIT_EXCEEDED.PARAMETER",
                    "The sequence is too long for an array.");
              }
              return LongStream.rangeClosed(0, steps)
                  .mapToObj(i -> Casts.narrowed(first + i * step, type))
                  .toArray();
            }));
  }
}
