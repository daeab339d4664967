package bulti.sql.function;

import bulti.sql.error.SqlException;
import bulti.sql.setting.SqlOptions;
import bulti.sql.term.Term;
import bulti.sql.type.SqlField;
import bulti.sql.type.SqlType;
import bulti.sql.value.ValueText;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The registry of operators and functions by name. A definition is made only when it is called. */
public final class BuiltIns {
  private BuiltIns() {}

  public static Term call(String name, List<Term> arguments, boolean distinct, SqlOptions options) {
    Invocation call = new Invocation(name.toLowerCase(Locale.ROOT), arguments, options);
    Supplier<Term> aggregate = AggregateFunctions.definition(call, distinct);
    if (aggregate != null) {
      return aggregate.get();
    }
    Term term = scalar(call);
    if (term == null) {
      throw SqlException.analysis(
          "UNRESOLVED_ROUTINE",
          "The function "
              + SqlField.quoted(name)
              + " is neither registered nor in the part of Spark SQL that Bulti has: see"
              + " docs/spark-session.md.");
    } else if (distinct) {
      throw SqlException.analysis(
          "INVALID_SQL_SYNTAX.FUNCTION_WITH_UNSUPPORTED_SYNTAX",
          "The function " + name + " does not take DISTINCT.");
    }
    return term;
  }

  public static Term call(String name, SqlOptions options, Term... arguments) {
    return call(name, List.of(arguments), false, options);
  }

  public static boolean isAggregate(String name, SqlOptions options) {
    Invocation call = new Invocation(name.toLowerCase(Locale.ROOT), List.of(), options);
    return AggregateFunctions.definition(call, false) != null;
  }

  public static Term constant(@Nullable Object value, SqlType type, SqlOptions options) {
    return new Term.Constant(value, type, ValueText.literal(value, type, options.zone()));
  }

  /** The condition that all of these hold, of which there is at least one. */
  public static Term all(List<Term> conditions, SqlOptions options) {
    return conditions.size() == 1 ? conditions.get(0) : call("and", conditions, false, options);
  }

  private static @Nullable Term scalar(Invocation call) {
    Term term = Conditions.define(call);
    term = term != null ? term : Arithmetic.define(call);
    term = term != null ? term : TextFunctions.define(call);
    term = term != null ? term : PatternFunctions.define(call);
    term = term != null ? term : MathFunctions.define(call);
    term = term != null ? term : DateFunctions.define(call);
    term = term != null ? term : NestedValues.define(call);
    term = term != null ? term : ArrayFunctions.define(call);
    term = term != null ? term : Coercion.define(call);
    term = term != null ? term : Generators.define(call);
    return term != null ? term : DigestFunctions.define(call);
  }
}
