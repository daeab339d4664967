package bulti.sql.session;

import bulti.sql.plan.LogicalPlan;
import java.util.Map;

/**
 * A temporary view. One that SQL text defined follows the views that it names when they change.
 *
 * @param uses those views' plans as this one read them, by their keys
 * @param redefinition runs the defining statement again
 */
record TempView(LogicalPlan plan, Map<String, LogicalPlan> uses, Runnable redefinition) {
  /** A Dataset's view, which keeps its plan. */
  TempView(LogicalPlan plan) {
    this(plan, Map.of(), () -> {});
  }
}
