package bulti.sql.analysis;

import bulti.sql.error.SqlException;
import bulti.sql.expression.Expression;
import bulti.sql.expression.Expression.SortOrder;
import bulti.sql.plan.LogicalPlan;
import bulti.sql.plan.LogicalPlan.Aggregate;
import bulti.sql.plan.LogicalPlan.Deduplicate;
import bulti.sql.plan.LogicalPlan.Filter;
import bulti.sql.plan.LogicalPlan.Limit;
import bulti.sql.plan.LogicalPlan.Repartition;
import bulti.sql.plan.LogicalPlan.Sort;
import bulti.sql.plan.LogicalPlan.SortKey;
import bulti.sql.plan.Named;
import bulti.sql.term.Evaluators;
import bulti.sql.term.Operation;
import bulti.sql.term.Term;
import bulti.sql.term.Term.Attribute;
import bulti.sql.term.Terms;
import bulti.sql.type.Primitive;
import bulti.sql.value.Orderings;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds the steps that choose, order or move rows, and leave the columns as they are. */
public record RowSteps(Catalog catalog, LogicalPlan input) {
  public LogicalPlan filter(Expression condition) {
    return filter(new Resolver(catalog, input, true).resolve(condition));
  }

  /** As {@link #filter}, where a column that is grouped by comes before an item of its name. */
  public LogicalPlan having(Expression condition) {
    Resolver resolver = new Resolver(catalog, input, true);
    Aggregate aggregate = Scope.aggregateBelow(input);
    if (aggregate != null) {
      resolver.prefer(Named.columns(aggregate.groups().stream().filter(Named::isKept).toList()));
    }
    return filter(resolver.resolve(condition));
  }

  LogicalPlan filter(Term condition) {
    if (condition.type() != Primitive.BOOLEAN) {
      throw SqlException.analysis(
          "DATATYPE_MISMATCH.FILTER_NOT_BOOLEAN",
          "The condition %s is %s, not BOOLEAN."
              .formatted(condition.text(), condition.type().sql()));
    }
    Uncovering widened = uncovered(List.of(condition), "INVALID_WHERE_CONDITION", "a condition");
    return Uncovering.narrowed(new Filter(widened.plan(), widened.terms().get(0)), input);
  }

  /** Sorts by keys, among which a number is the position of a column. */
  public LogicalPlan sort(List<Expression> keys, boolean global) {
    Resolver resolver = new Resolver(catalog, input, true);
    List<SortOrder> orders =
        keys.stream()
            .map(key -> key instanceof SortOrder order ? order : new SortOrder(key, true, true))
            .toList();
    List<Term> terms = new ArrayList<>();
    for (SortOrder order : orders) {
      int position = position(order.child(), input.output().size(), "ORDER_BY_POS_OUT_OF_RANGE");
      Term term = position < 0 ? resolver.resolve(order.child()) : input.output().get(position);
      Orderings.Order unused = Orderings.of(term.type());
      terms.add(term);
    }
    Uncovering widened = uncovered(terms, "UNSUPPORTED_EXPR_FOR_OPERATOR", "a sort's key");
    List<SortKey> resolved = new ArrayList<>();
    for (SortOrder order : orders) {
      resolved.add(
          new SortKey(widened.terms().get(resolved.size()), order.ascending(), order.nullsFirst()));
    }
    return resolved.isEmpty()
        ? input
        : Uncovering.narrowed(new Sort(widened.plan(), resolved, global), input);
  }

  public LogicalPlan limit(int count) {
    requireCount(count, "limit");
    return new Limit(input, 0, count);
  }

  public LogicalPlan offset(int count) {
    requireCount(count, "offset");
    return new Limit(input, count, Long.MAX_VALUE);
  }

  /** The value of LIMIT's or OFFSET's expression. */
  public int count(Expression expression) {
    Term term = new Resolver(catalog, input, false).resolve(expression);
    if (!Terms.isFoldable(term)
        || term.type() != Primitive.INTEGER
        || !(Evaluators.valueOf(term) instanceof Integer count)) {
      throw SqlException.analysis(
          "INVALID_LIMIT_LIKE_EXPRESSION.DATA_TYPE", term.text() + " is not a constant INT.");
    }
    return count;
  }

  public LogicalPlan distinct() {
    return deduplicated(input.output());
  }

  public LogicalPlan dropDuplicates(List<String> names) {
    Scope scope = new Resolver(catalog, input, false).scope();
    List<Attribute> keys = new ArrayList<>();
    for (String name : names) {
      List<Attribute> found = scope.named(name, input.output());
      if (found.isEmpty()) {
        throw SqlException.analysis(
            "UNRESOLVED_COLUMN_AMONG_FIELD_NAMES",
            scope.unresolved(Expression.Name.of(name)).sentence());
      }
      keys.addAll(found);
    }
    return deduplicated(keys);
  }

  public LogicalPlan repartition(@Nullable Integer partitions, List<Expression> keys) {
    requirePositive(partitions == null ? 1 : partitions);
    Resolver resolver = new Resolver(catalog, input, true);
    Uncovering widened =
        uncovered(
            keys.stream().map(resolver::resolve).toList(),
            "UNSUPPORTED_EXPR_FOR_OPERATOR",
            "a partition's key");
    return Uncovering.narrowed(new Repartition(widened.plan(), partitions, widened.terms()), input);
  }

  public LogicalPlan coalesce(int partitions) {
    requirePositive(partitions);
    return new LogicalPlan.Coalesce(input, partitions);
  }

  /** The index that a whole literal stands for, or -1 for any other expression. */
  static int position(Expression expression, int columns, String condition) {
    if (!(expression instanceof Expression.Literal literal
        && literal.type() == Primitive.INTEGER
        && literal.value() instanceof Integer position)) {
      return -1;
    } else if (position < 1 || position > columns) {
      throw SqlException.analysis(
          condition,
          "There is no column %d: positions go from 1 to %d.".formatted(position, columns));
    }
    return position - 1;
  }

  /** Refuses aggregates and generators in a place that takes one value from each row. */
  static void requirePlain(Term term, String condition, String place) {
    if (Terms.has(term, Operation.Fold.class)) {
      throw SqlException.analysis(
          condition, term.text() + " aggregates, so it cannot be " + place + ".");
    } else if (Terms.has(term, Operation.Generator.class)) {
      throw SqlException.analysis(
          "UNSUPPORTED_GENERATOR.OUTSIDE_SELECT",
          term.text() + " makes rows, so it cannot be " + place + ".");
    }
  }

  static void requireComparable(List<Attribute> columns) {
    for (Attribute column : columns) {
      if (!column.type().isOrderable()) {
        throw SqlException.analysis(
            "UNSUPPORTED_FEATURE.SET_OPERATION_ON_MAP_TYPE",
            "Rows cannot be told apart by `" + column.name() + "`, which holds a map.");
      }
    }
  }

  private LogicalPlan deduplicated(List<Attribute> keys) {
    requireComparable(keys);
    return new Deduplicate(input, List.copyOf(keys));
  }

  private Uncovering uncovered(List<Term> terms, String condition, String place) {
    Uncovering widened = Uncovering.of(input, terms);
    widened.terms().forEach(term -> requirePlain(term, condition, place));
    return widened;
  }

  private static void requireCount(int count, String clause) {
    if (count < 0) {
      throw SqlException.analysis(
          "INVALID_LIMIT_LIKE_EXPRESSION.IS_NEGATIVE",
          "The " + clause + " cannot be negative: " + count + ".");
    }
  }

  private static void requirePositive(int partitions) {
    if (partitions <= 0) {
      throw new IllegalArgumentException(
          "The number of partitions must be positive, not " + partitions + ".");
    }
  }
}
