package bulti.sql.function;

import static bulti.sql.type.Primitive.BOOLEAN;
import static bulti.sql.type.Primitive.DOUBLE;
import static bulti.sql.type.Primitive.LONG;

import bulti.sql.error.SqlException;
import bulti.sql.term.Aggregator;
import bulti.sql.term.Operation;
import bulti.sql.term.Term;
import bulti.sql.type.SqlArray;
import bulti.sql.type.SqlDecimal;
import bulti.sql.type.SqlField;
import bulti.sql.type.SqlStruct;
import bulti.sql.type.SqlType;
import bulti.sql.value.Orderings;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The functions of a group of rows. One with several arguments folds them as a struct. */
final class AggregateFunctions {
  private final Invocation call;
  private final boolean distinct;

  private AggregateFunctions(Invocation call, boolean distinct) {
    this.call = call;
    this.distinct = distinct;
  }

  /** What makes the call's term, or null if the function is no aggregate. */
  static @Nullable Supplier<Term> definition(Invocation call, boolean distinct) {
    return new AggregateFunctions(call, distinct).definition();
  }

  private @Nullable Supplier<Term> definition() {
    return switch (call.name()) {
      case "count" -> () -> counted(call.atLeast(1).size() == 1 ? call.argument(0) : together());
      case "count_if" -> () -> counted(onlyTrue());
      case "sum" -> () -> sum();
      case "avg", "mean" -> () -> average();
      case "min" -> () -> extreme(-1);
      case "max" -> () -> extreme(1);
      case "bool_and", "every" -> () -> truth(-1);
      case "bool_or", "some", "any" -> () -> truth(1);
      case "min_by" -> () -> extremeBy(-1);
      case "max_by" -> () -> extremeBy(1);
      case "first", "first_value", "any_value" -> () -> chosen(true);
      case "last", "last_value" -> () -> chosen(false);
      case "collect_list", "array_agg" -> () -> collected(false);
      case "collect_set" -> () -> collected(true);
      case "variance", "var_samp" -> () -> spread(Aggregators.Spread.Result.VARIANCE, 1);
      case "var_pop" -> () -> spread(Aggregators.Spread.Result.VARIANCE, 0);
      case "stddev", "std", "stddev_samp" -> () -> spread(Aggregators.Spread.Result.DEVIATION, 1);
      case "stddev_pop" -> () -> spread(Aggregators.Spread.Result.DEVIATION, 0);
      case "median" -> () -> percentile(call.takes(DOUBLE).argument(0), 0.5);
      case "percentile" -> () -> percentile();
      default -> null;
    };
  }

  private Term folds(Term input, SqlType type, boolean nullable, Aggregator aggregator) {
    if (distinct && !input.type().isOrderable()) {
      throw SqlException.unsupported("DISTINCT over maps");
    }
    String text = call.text();
    if (distinct) {
      text = text.replaceFirst("\\(", "(DISTINCT ");
    }
    Operation operation = new Operation.Fold(List.of(aggregator, distinct), aggregator, distinct);
    return new Term.Apply(operation, List.of(input), type, nullable, text);
  }

  /** The arguments as one value, which is null if any is. */
  private Term together() {
    SqlStruct type =
        new SqlStruct(call.types().stream().map(each -> new SqlField("", each, false)).toList());
    return new Invocation("together", call.arguments(), call.options())
        .computes(type, Kernels.ofAll(values -> values));
  }

  private Term onlyTrue() {
    return new Invocation("only true", call.takes(BOOLEAN).arguments(), call.options())
        .gives(BOOLEAN, (Boolean truth) -> truth ? truth : null);
  }

  private Term counted(Term input) {
    return folds(input, LONG, false, new Aggregators.Count());
  }

  private Term sum() {
    SqlType given = call.arity(1).number(0);
    if (given instanceof SqlDecimal decimal) {
      SqlDecimal type = sumOf(decimal);
      return folds(call.argument(0), type, true, new Aggregators.DecimalSum(type));
    }
    return given.isIntegral()
        ? folds(call.argument(0), LONG, true, new Aggregators.WholeSum())
        : folds(call.argument(0), DOUBLE, true, new Aggregators.FloatingSum(false));
  }

  private static SqlDecimal sumOf(SqlDecimal type) {
    return SqlDecimal.capped(type.precision() + 10, type.scale());
  }

  private Term average() {
    if (call.arity(1).number(0) instanceof SqlDecimal decimal) {
      SqlDecimal type = SqlDecimal.capped(decimal.precision() + 4, decimal.scale() + 4);
      return folds(
          call.argument(0), type, true, new Aggregators.DecimalAverage(sumOf(decimal), type));
    }
    return folds(call.argument(0), DOUBLE, true, new Aggregators.FloatingSum(true));
  }

  private Term extreme(int sign) {
    SqlType type = call.arity(1).type(0);
    return folds(call.argument(0), type, true, new Aggregators.Extreme(Orderings.of(type), sign));
  }

  private Term truth(int sign) {
    call.takes(BOOLEAN);
    return extreme(sign);
  }

  private Term extremeBy(int sign) {
    Orderings.Order order = Orderings.of(call.arity(2).type(1));
    Term pair =
        new Invocation("ranked", call.arguments(), call.options())
            .computes(SqlStruct.of(), Kernels.ofNullable(both -> both[1] == null ? null : both));
    return folds(pair, call.type(0), true, new Aggregators.ExtremeBy(order, sign));
  }

  private Term chosen(boolean first) {
    boolean skipsNulls =
        call.arity(1, 2).size() == 2 && Objects.equals(call.takesAt(1, BOOLEAN).constant(1), true);
    call.written(call.name() + "(%s)");
    return folds(call.argument(0), call.type(0), true, new Aggregators.Chosen(first, !skipsNulls));
  }

  private Term collected(boolean different) {
    if (different && !call.arity(1).type(0).isOrderable()) {
      throw call.mismatch("UNSUPPORTED_INPUT_TYPE", "maps cannot be told apart");
    }
    call.arity(1).shownAs(different ? "collect_set" : "collect_list");
    Aggregator aggregator = different ? new Aggregators.Different() : new Aggregators.Collected();
    return folds(call.argument(0), new SqlArray(call.type(0), false), false, aggregator);
  }

  private Term spread(Aggregators.Spread.Result result, int lostFreedom) {
    return folds(
        call.takes(DOUBLE).argument(0), DOUBLE, true, new Aggregators.Spread(result, lostFreedom));
  }

  private Term percentile() {
    if (call.arity(2, 3).size() == 3 || call.type(1) instanceof SqlArray) {
      throw SqlException.unsupported("The function percentile with a frequency or an array");
    }
    if (!(call.takes(DOUBLE, DOUBLE).constant(1) instanceof Double share)
        || share < 0
        || share > 1) {
      throw call.mismatch("VALUE_OUT_OF_RANGE", "the percentage must lie between 0 and 1");
    }
    call.written("percentile(%s, %s, 1)");
    return percentile(call.argument(0), share);
  }

  private Term percentile(Term input, double share) {
    return folds(input, DOUBLE, true, new Aggregators.Percentile(share));
  }
}
