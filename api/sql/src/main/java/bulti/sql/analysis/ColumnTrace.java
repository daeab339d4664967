package bulti.sql.analysis;

import bulti.sql.error.SqlException;
import bulti.sql.expression.Expression;
import bulti.sql.plan.LogicalPlan;
import bulti.sql.plan.LogicalPlan.BroadcastHint;
import bulti.sql.plan.LogicalPlan.Join;
import bulti.sql.plan.LogicalPlan.Project;
import bulti.sql.plan.Named;
import bulti.sql.term.Term;
import java.util.IdentityHashMap;

/** Follows a column from the relation that it was taken from, up through any self-joins. */
final class ColumnTrace {
  private static final long ABSENT = -1;

  private final Expression.Bound column;
  private final IdentityHashMap<LogicalPlan, Long> known = new IdentityHashMap<>();

  private ColumnTrace(Expression.Bound column) {
    this.column = column;
  }

  /** The id that the column has in the plan. */
  static long idIn(LogicalPlan plan, Expression.Bound column) {
    long id = new ColumnTrace(column).in(plan);
    return id == ABSENT ? column.id() : id;
  }

  private long in(LogicalPlan plan) {
    Long id = known.get(plan);
    if (id == null) {
      id = follow(plan);
      known.put(plan, id);
    }
    return id;
  }

  @SuppressWarnings("ReferenceEquality") // Plans are told apart by identity.
  private long follow(LogicalPlan plan) {
    if (plan == column.owner()) {
      return column.id();
    } else if (plan instanceof Join join) {
      return across(join);
    }
    long id = plan.children().isEmpty() ? ABSENT : in(plan.children().get(0));
    if (plan instanceof Project project && project.role() == Project.Role.RENEWAL) {
      for (Named each : project.columns()) {
        if (each.term() instanceof Term.Attribute old && old.id() == id) {
          return each.column().id();
        }
      }
    }
    return id;
  }

  private long across(Join join) {
    long left = in(join.left());
    long right = join.type().givesOnlyLeft() ? ABSENT : in(join.right());
    if (right == ABSENT || Scope.withId(right, join.right().output()) == null) {
      return left == ABSENT ? right : left;
    } else if (left == ABSENT || Scope.withId(left, join.left().output()) == null) {
      return right;
    } else if (isOwner(join.left()) != isOwner(join.right())) {
      return isOwner(join.left()) ? left : right;
    }
    throw SqlException.analysis(
        "AMBIGUOUS_COLUMN_REFERENCE",
        ("The column `%s` is ambiguous: both sides of a join come from its Dataset. Name the sides"
                + " with as(\"a\") and as(\"b\"), and the column with col(\"a.%1$s\").")
            .formatted(column.name()));
  }

  /** Whether the side is the column's own relation, or a join that only added to that. */
  @SuppressWarnings("ReferenceEquality")
  private boolean isOwner(LogicalPlan side) {
    boolean wraps =
        side instanceof BroadcastHint
            || side instanceof Join
            || (side instanceof Project project
                && (project.role() == Project.Role.RENEWAL
                    || project.role() == Project.Role.USING));
    return side == column.owner() || (wraps && side.children().stream().anyMatch(this::isOwner));
  }
}
