package bulti.sql.optimizer;

import bulti.sql.expression.Expression;
import bulti.sql.function.BuiltIns;
import bulti.sql.plan.JoinType;
import bulti.sql.plan.LogicalPlan;
import bulti.sql.plan.LogicalPlan.Aggregate;
import bulti.sql.plan.LogicalPlan.Deduplicate;
import bulti.sql.plan.LogicalPlan.Filter;
import bulti.sql.plan.LogicalPlan.Join;
import bulti.sql.plan.LogicalPlan.Limit;
import bulti.sql.plan.LogicalPlan.Project;
import bulti.sql.plan.LogicalPlan.Sample;
import bulti.sql.plan.LogicalPlan.Scan;
import bulti.sql.plan.LogicalPlan.Step;
import bulti.sql.plan.LogicalPlan.Union;
import bulti.sql.plan.Named;
import bulti.sql.setting.SqlOptions;
import bulti.sql.term.Operation;
import bulti.sql.term.Term;
import bulti.sql.term.Term.Attribute;
import bulti.sql.term.Terms;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Moves each condition to the earliest step that has its columns. Programs count on that: a filter
 * that follows a cast in the text keeps the rows away on which the cast would fail.
 *
 * @param cached gives what stands for a plan: a scan if its rows are kept, or else itself
 */
public record FilterPushdown(SqlOptions options, UnaryOperator<LogicalPlan> cached) {
  /** A condition is not made larger than this by the definitions of its columns. */
  private static final int LARGEST = 200;

  private static final Set<String> INFALLIBLE =
      Set.of(
          "=",
          "<",
          "<=",
          ">",
          ">=",
          "<=>",
          "and",
          "or",
          "not",
          "in",
          "isnull",
          "isnotnull",
          "same");

  /** Tests that hold neither way if their first argument is null. */
  private static final Set<String> REJECTING_NULL =
      Set.of("=", "<", "<=", ">", ">=", "like", "rlike", "contains", "startswith", "endswith");

  public LogicalPlan apply(LogicalPlan plan) {
    return push(plan, List.of());
  }

  /** The plan with these conditions applied to its output, in this order. */
  private LogicalPlan push(LogicalPlan given, List<Term> conditions) {
    LogicalPlan plan = cached.apply(given);
    if (plan instanceof Filter filter) {
      return merge(filter, conditions);
    } else if (plan instanceof Scan scan) {
      return filtered(new Scan(scan.source(), scan.all(), scan.output(), conditions), conditions);
    } else if (plan instanceof Join join) {
      return intoJoin(join, conditions);
    } else if (plan instanceof Union union) {
      List<LogicalPlan> parts = new ArrayList<>();
      intoUnion(union, conditions, parts);
      return new Union(parts, union.output());
    } else if (plan instanceof Limit limit) {
      return filtered(lowered(limit), conditions);
    }
    Step step = (Step) plan;
    List<Term> below = new ArrayList<>();
    List<Term> above = new ArrayList<>();
    Map<Long, Term> passing = conditions.isEmpty() ? null : passing(step);
    for (Term condition : conditions) {
      Term moved = passing == null ? null : moved(condition, passing);
      if (moved != null && (above.isEmpty() || isInfallible(moved))) {
        below.add(moved);
      } else {
        above.add(condition);
      }
    }
    return filtered(step.over(push(step.child(), below)), above);
  }

  /** Brings a limit next to the sort or the other limit below it, which then keeps fewer rows. */
  private LogicalPlan lowered(Limit limit) {
    LogicalPlan input = cached.apply(limit.child());
    if (input instanceof Project project && isDeterministic(project)) {
      return project.over(lowered(limit.over(project.child())));
    } else if (input instanceof Limit inner) {
      long to = inner.from() + Math.min(limit.to(), inner.to() - inner.from());
      return lowered(new Limit(inner.child(), Math.min(to, inner.from() + limit.from()), to));
    }
    return limit.over(apply(input));
  }

  private LogicalPlan merge(Filter filter, List<Term> later) {
    if (!Terms.isDeterministic(filter.condition())) {
      return filtered(filter.over(apply(filter.child())), later);
    }
    LogicalPlan input = filter.child();
    List<Term> conditions = new ArrayList<>();
    for (Term condition : Terms.conjuncts(Terms.bare(filter.condition()))) {
      if (condition instanceof Term.Apply apply
          && apply.operation() instanceof Operation.Nested nested
          && nested.use() == Expression.Subquery.Use.IN) {
        // As a join, the subquery may have any size.
        LogicalPlan listed = (LogicalPlan) nested.plan();
        Term equal = BuiltIns.call("=", options, apply.children().get(0), listed.output().get(0));
        input = new Join(filtered(input, conditions), listed, JoinType.SEMI, List.of(equal));
        conditions = new ArrayList<>();
      } else {
        conditions.add(condition);
      }
    }
    conditions.addAll(later);
    return push(input, conditions);
  }

  /** What each output column is in terms of the input, for those that a condition may go by. */
  private static @Nullable Map<Long, Term> passing(Step step) {
    if (step instanceof Sample || !isDeterministic(step)) {
      return null;
    } else if (step instanceof Project project) {
      return Named.definitions(project.columns());
    } else if (step instanceof Aggregate aggregate) {
      return aggregate.groups().isEmpty() ? null : Named.definitions(aggregate.groups());
    }
    Map<Long, Term> columns = Named.definitions(Named.kept(step.child().output()));
    if (step instanceof Deduplicate) {
      columns.keySet().retainAll(step.terms().stream().map(key -> ((Attribute) key).id()).toList());
    }
    return columns;
  }

  private static @Nullable Term moved(Term condition, Map<Long, Term> definitions) {
    for (long id : Terms.references(condition)) {
      Term definition = definitions.get(id);
      if (definition == null
          || Terms.has(definition, Operation.Opaque.class)
          || Terms.has(definition, Operation.Streamed.class)) {
        return null;
      }
    }
    Term moved = Terms.inline(condition, definitions);
    return Terms.size(moved) <= Math.max(LARGEST, Terms.size(condition)) ? moved : null;
  }

  /** Also flattens unions of unions, without a level of recursion for each. */
  private void intoUnion(Union union, List<Term> conditions, List<LogicalPlan> parts) {
    Deque<LogicalPlan> open = new ArrayDeque<>(union.children());
    while (!open.isEmpty()) {
      LogicalPlan part = cached.apply(open.removeFirst());
      if (part instanceof Union inner) {
        for (int i = inner.children().size() - 1; i >= 0; i--) {
          open.addFirst(inner.children().get(i));
        }
        continue;
      }
      Map<Long, Term> columns = new HashMap<>();
      List<Attribute> own = part.output();
      for (int i = 0; i < own.size(); i++) {
        columns.put(union.output().get(i).id(), own.get(i));
      }
      parts.add(push(part, conditions.stream().map(each -> Terms.inline(each, columns)).toList()));
    }
  }

  private LogicalPlan intoJoin(Join join, List<Term> later) {
    JoinType type = join.type();
    boolean inner = type == JoinType.INNER || type == JoinType.CROSS;
    Set<Long> lefts = Terms.ids(join.left().output());
    Set<Long> rights = Terms.ids(join.right().output());
    List<Term> left = new ArrayList<>();
    List<Term> right = new ArrayList<>();
    List<Term> between = new ArrayList<>();
    List<Term> above = new ArrayList<>();
    for (Term condition : join.conditions()) {
      if (!type.padsRight() && type != JoinType.ANTI && isWithin(condition, lefts)) {
        left.add(condition);
      } else if (!type.padsLeft() && isWithin(condition, rights)) {
        right.add(condition);
      } else {
        (inner && Terms.has(condition, Operation.Streamed.class) ? above : between).add(condition);
      }
    }
    for (Term condition : later) {
      if (!type.padsLeft() && isWithin(condition, lefts)) {
        left.add(condition);
      } else if (!type.padsRight() && isWithin(condition, rights)) {
        right.add(condition);
      } else {
        (inner && !Terms.has(condition, Operation.Streamed.class) ? between : above).add(condition);
      }
    }
    return filtered(
        new Join(push(join.left(), left), push(join.right(), right), type, between), above);
  }

  private static boolean isWithin(Term condition, Set<Long> columns) {
    return Terms.isDeterministic(condition) && columns.containsAll(Terms.references(condition));
  }

  private static boolean isDeterministic(Step step) {
    return step.terms().stream().allMatch(Terms::isDeterministic);
  }

  /** Whether it may overtake an earlier condition, which might have been its guard. */
  private static boolean isInfallible(Term condition) {
    return !Terms.any(
        condition,
        part ->
            part instanceof Term.Apply
                && !Terms.isFoldable(part)
                && INFALLIBLE.stream().noneMatch(part::isCallOf));
  }

  /**
   * The conditions, led by tests for the nulls that they reject, if a user's function is in one.
   */
  private List<Term> guarded(List<Term> conditions) {
    if (conditions.stream()
        .noneMatch(
            each ->
                Terms.has(each, Operation.Opaque.class)
                    || Terms.has(each, Operation.Streamed.class))) {
      return conditions;
    }
    List<Term> all = new ArrayList<>();
    for (Term condition : conditions) {
      boolean negated = condition.isCallOf("not");
      Term test = negated ? condition.children().get(0) : condition;
      if ((test.isCallOf(negated ? "isnull" : "isnotnull")
              || REJECTING_NULL.stream().anyMatch(test::isCallOf))
          && test.children().get(0) instanceof Attribute column) {
        all.add(BuiltIns.call("isnotnull", options, column));
      }
    }
    all.addAll(conditions);
    return all;
  }

  /** A batched function runs on all rows that reach its filter, so it gets one of its own. */
  private LogicalPlan filtered(LogicalPlan plan, List<Term> given) {
    List<Term> conditions = guarded(given);
    LogicalPlan result = plan;
    int from = 0;
    for (int to = 1; to <= conditions.size(); to++) {
      if (to == conditions.size() || Terms.has(conditions.get(to), Operation.Streamed.class)) {
        result = new Filter(result, BuiltIns.all(conditions.subList(from, to), options));
        from = to;
      }
    }
    return result;
  }
}
