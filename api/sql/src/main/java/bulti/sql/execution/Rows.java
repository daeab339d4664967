package bulti.sql.execution;

import bulti.core.function.Unary;
import bulti.core.plan.Operator;
import bulti.core.plan.PlanNode;
import bulti.operators.ApiCall;
import bulti.sql.term.Evaluators;
import bulti.sql.term.RowEvaluator;
import bulti.sql.term.Term;
import bulti.sql.term.Term.Attribute;
import bulti.sql.term.Terms;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A dataset of {@code Object[]}s, and the column at each of their positions. */
record Rows(PlanNode node, List<Attribute> columns) {
  Evaluators evaluators() {
    return new Evaluators(columns);
  }

  Rows with(PlanNode changed) {
    return new Rows(changed, columns);
  }

  /** What a function makes of each row. */
  PlanNode each(ApiCall call, Operator.Step step, Unary<@Nullable Object[], ?> function) {
    return call.perRecord(node, step, function);
  }

  /** Pairs of a key and a row. For a join, the key is null only if the row can match none. */
  @SuppressWarnings("NullAway") // The checker does not follow the nullness of type arguments.
  PlanNode keyed(ApiCall call, RowKeys keys, boolean forJoin) {
    return each(call, Operator.Step.KEY_BY, forJoin ? keys::matching : keys::of);
  }

  /** Rows of the terms' values. Where these are the columns as they stand, no row is copied. */
  Rows project(ApiCall call, List<? extends Term> terms, List<Attribute> output) {
    if (terms.size() == columns.size()
        && IntStream.range(0, terms.size())
            .allMatch(i -> Terms.areSame(terms.get(i), columns.get(i)))) {
      return new Rows(node, output);
    }
    RowEvaluator[] evaluators = evaluators().of(terms);
    return new Rows(
        each(call, Operator.Step.MAP, row -> Evaluators.evaluateAll(evaluators, row)), output);
  }

  static @Nullable Object[] joined(@Nullable Object[] left, @Nullable Object[] right) {
    @Nullable Object[] row = Arrays.copyOf(left, left.length + right.length);
    System.arraycopy(right, 0, row, left.length, right.length);
    return row;
  }

  static List<Attribute> joined(List<Attribute> left, List<Attribute> right) {
    return Stream.concat(left.stream(), right.stream()).toList();
  }

  /** Records of the engine, known to be rows. */
  @SuppressWarnings("unchecked")
  static Iterator<@Nullable Object[]> of(Iterator<?> records) {
    return (Iterator<@Nullable Object[]>) records;
  }

  @SuppressWarnings("unchecked")
  static List<@Nullable Object[]> of(List<?> records) {
    return (List<@Nullable Object[]>) records;
  }
}
