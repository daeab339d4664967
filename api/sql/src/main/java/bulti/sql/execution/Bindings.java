package bulti.sql.execution;

import bulti.core.plan.PartitionFunction;
import bulti.sql.error.SqlException;
import bulti.sql.expression.Expression;
import bulti.sql.function.BuiltIns;
import bulti.sql.plan.LogicalPlan;
import bulti.sql.term.Operation;
import bulti.sql.term.Term;
import bulti.sql.term.Term.Attribute;
import bulti.sql.term.Terms;
import bulti.sql.value.DateTimes;
import java.time.Instant;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Settles the parts of terms that no evaluator of one row can: the time, subqueries, batches. */
final class Bindings {
  /** Rows, and terms that evaluators can compute from them. */
  record Ready(Rows rows, List<Term> terms) {}

  private final Lowering lowering;
  private final long now = DateTimes.micros(Instant.now());
  private final IdentityHashMap<Operation, List<@Nullable Object[]>> answers =
      new IdentityHashMap<>();

  Bindings(Lowering lowering) {
    this.lowering = lowering;
  }

  /** The term with constants for the time and for the results of subqueries. */
  Term settled(Term term) {
    return Terms.replace(
        term,
        part -> {
          if (part instanceof Term.Now) {
            return new Term.Constant(now, part.type(), part.text());
          }
          return part instanceof Term.Apply apply
                  && apply.operation() instanceof Operation.Nested nested
              ? answered(apply, nested)
              : null;
        });
  }

  /** Settles the terms, and appends a column to the rows for each batched call in them. */
  Ready ready(Rows input, List<Term> terms) {
    Appender appender = new Appender(input);
    List<Term> plain = new ArrayList<>();
    for (Term term : terms) {
      plain.add(appender.extract(settled(term)));
    }
    return new Ready(appender.rows, plain);
  }

  private Term answered(Term.Apply question, Operation.Nested nested) {
    LogicalPlan plan = (LogicalPlan) nested.plan();
    List<@Nullable Object[]> rows = answers.get(nested);
    if (rows == null) {
      rows =
          lowering.collect(
              nested.use() == Expression.Subquery.Use.IN
                  ? new LogicalPlan.Deduplicate(plan, List.copyOf(plan.output()))
                  : new LogicalPlan.Limit(plan, 0, 2));
      answers.put(nested, rows);
    }
    if (nested.use() == Expression.Subquery.Use.EXISTS) {
      return new Term.Constant(!rows.isEmpty(), question.type(), question.text());
    } else if (nested.use() == Expression.Subquery.Use.IN) {
      List<Term> arguments = new ArrayList<>(List.of(settled(question.children().get(0))));
      rows.forEach(row -> arguments.add(new Term.Constant(row[0], arguments.get(0).type(), "")));
      return BuiltIns.call("in", arguments, false, lowering.options()).written(question.text());
    } else if (rows.size() > 1) {
      throw SqlException.runtime(
          "SCALAR_SUBQUERY_TOO_MANY_ROWS",
          "A subquery that stands for one value gave several rows.");
    }
    return new Term.Constant(
        rows.isEmpty() ? null : rows.get(0)[0], question.type(), question.text());
  }

  private final class Appender {
    private final IdentityHashMap<Operation, Attribute> appended = new IdentityHashMap<>();
    private Rows rows;

    Appender(Rows rows) {
      this.rows = rows;
    }

    Term extract(Term term) {
      return Terms.replace(
          term,
          part ->
              part instanceof Term.Apply apply
                      && apply.operation() instanceof Operation.Streamed streamed
                  ? column(apply, streamed)
                  : null);
    }

    private Attribute column(Term.Apply apply, Operation.Streamed streamed) {
      Attribute column = streamed.isDeterministic() ? null : appended.get(streamed);
      if (column == null) {
        List<Term> arguments = apply.children().stream().map(this::extract).toList();
        PartitionFunction function =
            new BatchedCall(rows.evaluators().of(arguments), streamed.bodies());
        column = Attribute.holding(apply);
        rows =
            new Rows(
                lowering.call().perPartition(rows.node(), false, function),
                Rows.joined(rows.columns(), List.of(column)));
        appended.put(streamed, column);
      }
      return column;
    }
  }
}
