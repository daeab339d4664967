package bulti.sql.analysis;

import bulti.sql.error.SqlException;
import bulti.sql.expression.Expression;
import bulti.sql.function.BuiltIns;
import bulti.sql.plan.JoinType;
import bulti.sql.plan.LogicalPlan;
import bulti.sql.plan.LogicalPlan.Join;
import bulti.sql.plan.LogicalPlan.Project;
import bulti.sql.plan.Named;
import bulti.sql.setting.SqlOptions;
import bulti.sql.term.Term;
import bulti.sql.term.Term.Attribute;
import bulti.sql.term.Terms;
import bulti.sql.type.Primitive;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Builds a join of two plans, which may be one and the same. */
public final class JoinSteps {
  private final Catalog catalog;
  private final LogicalPlan left;
  private final LogicalPlan right;
  private final JoinType type;

  public JoinSteps(Catalog catalog, LogicalPlan left, LogicalPlan right, JoinType type) {
    this.catalog = catalog;
    this.left = left;
    this.right = apart(right, left);
    this.type = type;
  }

  public LogicalPlan on(@Nullable Expression condition) {
    Join unconditional = new Join(left, right, type, List.of());
    if (condition == null) {
      return unconditional;
    }
    LogicalPlan both = new Join(left, right, JoinType.INNER, List.of());
    Term term = new Resolver(catalog, both, false).resolve(condition);
    RowSteps.requirePlain(term, "UNSUPPORTED_EXPR_FOR_OPERATOR", "a join's condition");
    if (term.type() != Primitive.BOOLEAN) {
      throw SqlException.analysis(
          "JOIN_CONDITION_IS_NOT_BOOLEAN_TYPE",
          "The join's condition %s is %s, not BOOLEAN.".formatted(term.text(), term.type().sql()));
    }
    List<LogicalPlan> sides = Uncovering.of(both, List.of(term)).plan().children();
    Join join = new Join(sides.get(0), sides.get(1), type, Terms.conjuncts(term));
    return Uncovering.narrowed(join, unconditional);
  }

  /** Joins on all the names that the sides share. */
  public LogicalPlan natural() {
    Scope scope = new Resolver(catalog, right, false).scope();
    return using(
        left.schema().names().stream()
            .filter(name -> !scope.named(name, right.output()).isEmpty())
            .toList());
  }

  /** Joins on columns of one name, which come first in the result, and only once. */
  public LogicalPlan using(List<String> names) {
    SqlOptions options = catalog.options();
    List<Term> conditions = new ArrayList<>();
    List<Named> columns = new ArrayList<>();
    Set<Long> keys = new HashSet<>();
    for (String name : names) {
      Attribute one = key(name, left, "left");
      Attribute other = key(name, right, "right");
      conditions.add(BuiltIns.call("=", options, one, other));
      keys.addAll(List.of(one.id(), other.id()));
      columns.add(
          type == JoinType.FULL
              ? Named.as(
                  one.name(),
                  BuiltIns.call(
                      "coalesce",
                      options,
                      one.with(one.type(), true),
                      other.with(other.type(), true)))
              : Named.kept(type == JoinType.RIGHT ? other : one));
    }
    Join join = new Join(left, right, type, conditions);
    join.output().stream()
        .filter(each -> !keys.contains(each.id()))
        .map(Named::kept)
        .forEach(columns::add);
    return new Project(join, columns, Project.Role.USING);
  }

  private Attribute key(String name, LogicalPlan side, String which) {
    List<Attribute> found = new Resolver(catalog, side, false).scope().named(name, side.output());
    if (found.isEmpty()) {
      throw SqlException.analysis(
          "UNRESOLVED_USING_COLUMN_FOR_JOIN",
          "The %s side of the join has no column `%s`, only %s."
              .formatted(which, name, side.schema().names()));
    }
    return found.get(0);
  }

  /** The plan with new ids for the columns that the other has too, even among its hidden ones. */
  private static LogicalPlan apart(LogicalPlan plan, LogicalPlan other) {
    Set<Long> taken = Scope.reachable(other);
    if (Collections.disjoint(taken, Scope.reachable(plan))) {
      return plan;
    }
    List<Named> columns =
        plan.output().stream()
            .map(each -> new Named(taken.contains(each.id()) ? each.renewed() : each, each))
            .toList();
    return new Project(plan, columns, Project.Role.RENEWAL);
  }
}
