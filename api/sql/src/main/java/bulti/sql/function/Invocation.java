package bulti.sql.function;

import bulti.sql.error.SqlException;
import bulti.sql.setting.SqlOptions;
import bulti.sql.term.Evaluators;
import bulti.sql.term.Operation;
import bulti.sql.term.Term;
import bulti.sql.term.Terms;
import bulti.sql.type.Primitive;
import bulti.sql.type.SqlArray;
import bulti.sql.type.SqlMap;
import bulti.sql.type.SqlType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A call of a built-in function while it is checked. The function's definition says what it takes,
 * which casts the arguments, and ends by saying what it gives.
 */
final class Invocation {
  private final String name;
  private final List<Term> arguments;
  private final SqlOptions options;
  private String shownName;
  private @Nullable String text;
  private @Nullable Boolean nullable;

  Invocation(String name, List<Term> arguments, SqlOptions options) {
    this.name = name;
    this.shownName = name;
    this.arguments = new ArrayList<>(arguments);
    this.options = options;
  }

  String name() {
    return name;
  }

  SqlOptions options() {
    return options;
  }

  int size() {
    return arguments.size();
  }

  List<Term> arguments() {
    return List.copyOf(arguments);
  }

  Term argument(int index) {
    return arguments.get(index);
  }

  SqlType type(int index) {
    return argument(index).type();
  }

  List<SqlType> types() {
    return arguments.stream().map(Term::type).toList();
  }

  Invocation arity(int count) {
    return arity(count, count);
  }

  Invocation arity(int least, int most) {
    if (size() < least || size() > most) {
      String wanted =
          least == most
              ? String.valueOf(least)
              : most == Integer.MAX_VALUE ? least + " or more" : least + " to " + most;
      throw SqlException.analysis(
          "WRONG_NUM_ARGS.WITHOUT_SUGGESTION",
          "The function " + name + " takes " + wanted + " arguments, not " + size() + ".");
    }
    return this;
  }

  Invocation atLeast(int count) {
    return arity(count, Integer.MAX_VALUE);
  }

  /** Supplies the argument at this place if the call ends before it. */
  Invocation orDefault(int index, Object value, SqlType type) {
    if (size() == index) {
      arguments.add(new Term.Constant(value, type, String.valueOf(value)));
    }
    return this;
  }

  Invocation takes(SqlType... types) {
    arity(types.length);
    for (int i = 0; i < types.length; i++) {
      takesAt(i, types[i]);
    }
    return this;
  }

  Invocation takesAt(int index, SqlType type) {
    if (!Coercion.isImplicit(type(index), type)) {
      throw unexpected(index, type.sql());
    }
    return cast(index, type);
  }

  Invocation cast(int index, SqlType type) {
    return set(index, Coercion.to(type, argument(index), options));
  }

  Invocation set(int index, Term argument) {
    arguments.set(index, argument);
    return this;
  }

  /** Takes a number of any type, and text as a double. */
  SqlType number(int index) {
    if (type(index) == Primitive.STRING || type(index) == Primitive.NULL) {
      cast(index, Primitive.DOUBLE);
    } else if (!type(index).isNumeric()) {
      throw unexpected(index, "a number");
    }
    return type(index);
  }

  SqlArray array(int index) {
    if (type(index) instanceof SqlArray array) {
      return array;
    }
    throw unexpected(index, "an array");
  }

  SqlMap map(int index) {
    if (type(index) instanceof SqlMap map) {
      return map;
    }
    throw unexpected(index, "a map");
  }

  /** Casts these arguments to the type that they have in common. */
  SqlType unify(IntStream indexes, String mismatch) {
    int[] chosen = indexes.toArray();
    List<SqlType> types = Arrays.stream(chosen).mapToObj(this::type).toList();
    SqlType common = Coercion.common(types, options);
    if (common == null) {
      String listed = types.stream().map(SqlType::sql).collect(Collectors.joining(", "));
      throw mismatch(mismatch, "the types " + listed + " do not go together");
    }
    for (int index : chosen) {
      cast(index, common);
    }
    return common;
  }

  SqlType unify() {
    return unify(IntStream.range(0, size()), "DATA_DIFF_TYPES");
  }

  /** The value of an argument that must be the same for all rows. */
  @Nullable Object constant(int index) {
    if (!Terms.isFoldable(argument(index))) {
      throw mismatch("NON_FOLDABLE_INPUT", "argument " + (index + 1) + " must be a constant");
    }
    return Evaluators.valueOf(argument(index));
  }

  Invocation shownAs(String shown) {
    shownName = shown;
    return this;
  }

  /** Sets the spelling: a format with a place for each argument. */
  Invocation written(String format) {
    return spelled(format.formatted(arguments.stream().map(Term::text).toArray()));
  }

  Invocation spelled(String whole) {
    text = whole;
    return this;
  }

  /** Settles the spelling before arguments that do not show are added. */
  Invocation writtenAsGiven() {
    return spelled(text());
  }

  Invocation infix(String symbol) {
    return spelled(joined(0, " " + symbol + " ", "(", ")"));
  }

  /** Otherwise the result is nullable if an argument is. */
  Invocation nullable(boolean value) {
    nullable = value;
    return this;
  }

  Invocation nullable() {
    return nullable(true);
  }

  boolean hasNullable(int from) {
    return arguments.stream().skip(from).anyMatch(Term::nullable);
  }

  <A> Term gives(SqlType type, Kernels.OfOne<A> function) {
    return computes(type, Kernels.of(function));
  }

  <A, B> Term gives(SqlType type, Kernels.OfTwo<A, B> function) {
    return computes(type, Kernels.ofTwo(function));
  }

  <A, B, C> Term gives(SqlType type, Kernels.OfThree<A, B, C> function) {
    return computes(type, Kernels.ofThree(function));
  }

  Term computes(SqlType type, Operation.Kernel kernel) {
    return applies(type, new Operation.Scalar(name, kernel));
  }

  Term applies(SqlType type, Operation operation) {
    return new Term.Apply(
        operation, arguments(), type, nullable == null ? hasNullable(0) : nullable, text());
  }

  String text() {
    return text == null ? joined(0, ", ", shownName + "(", ")") : text;
  }

  String joined(int from, String separator, String before, String after) {
    return arguments.stream()
        .skip(from)
        .map(Term::text)
        .collect(Collectors.joining(separator, before, after));
  }

  SqlException unexpected(int index, String wanted) {
    return mismatch(
        "UNEXPECTED_INPUT_TYPE",
        "argument %d must be %s, but %s is %s"
            .formatted(index + 1, wanted, argument(index).text(), type(index).sql()));
  }

  SqlException mismatch(String kind, String reason) {
    return SqlException.analysis(
        "DATATYPE_MISMATCH." + kind, "Cannot resolve \"" + text() + "\": " + reason + ".");
  }
}
