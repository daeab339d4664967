package bulti.sql.optimizer;

import bulti.sql.plan.LogicalPlan;
import bulti.sql.plan.LogicalPlan.Aggregate;
import bulti.sql.plan.LogicalPlan.BroadcastHint;
import bulti.sql.plan.LogicalPlan.Generate;
import bulti.sql.plan.LogicalPlan.Join;
import bulti.sql.plan.LogicalPlan.Limit;
import bulti.sql.plan.LogicalPlan.Scan;
import bulti.sql.plan.LogicalPlan.Step;

/** Guesses how many bytes a plan gives at most, from the sizes of its sources. */
public final class SizeEstimates {
  private static final double BYTES_PER_VALUE = 16;
  private static final double ROWS_PER_GENERATOR = 100;

  private SizeEstimates() {}

  public static double of(LogicalPlan plan) {
    if (plan instanceof Scan scan) {
      return (double) scan.source().sizeInBytes();
    } else if (plan instanceof Aggregate aggregate && aggregate.groups().isEmpty()) {
      return ofRows(1, plan.output().size());
    } else if (plan instanceof Limit limit) {
      return Math.min(of(limit.child()), ofRows(limit.to(), plan.output().size()));
    } else if (plan instanceof Join join) {
      return of(join.left())
          * (join.type().givesOnlyLeft() ? 1 : Math.max(1, of(join.right()) / BYTES_PER_VALUE));
    }
    double size = 0;
    for (LogicalPlan child : plan.children()) {
      size += of(child);
    }
    return plan instanceof Generate ? size * ROWS_PER_GENERATOR : size;
  }

  public static double ofRows(long rows, int columns) {
    return BYTES_PER_VALUE * (double) rows * (columns + 1);
  }

  /** Whether the user asked that the plan's rows be broadcast. */
  public static boolean isHinted(LogicalPlan plan) {
    return plan instanceof BroadcastHint || (plan instanceof Step step && isHinted(step.child()));
  }
}
