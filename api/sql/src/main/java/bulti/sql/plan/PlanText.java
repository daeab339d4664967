package bulti.sql.plan;

import bulti.sql.plan.LogicalPlan.Aggregate;
import bulti.sql.plan.LogicalPlan.Join;
import bulti.sql.plan.LogicalPlan.Limit;
import bulti.sql.plan.LogicalPlan.Project;
import bulti.sql.plan.LogicalPlan.Scan;
import bulti.sql.plan.LogicalPlan.Sort;
import bulti.sql.plan.LogicalPlan.Step;
import bulti.sql.term.Term;
import java.util.List;

/** A plan as {@code explain} prints it: a step on each line, above its inputs. */
public final class PlanText {
  private PlanText() {}

  public static String of(LogicalPlan plan) {
    StringBuilder text = new StringBuilder();
    draw(plan, "", text);
    return text.toString();
  }

  private static void draw(LogicalPlan plan, String margin, StringBuilder text) {
    text.append((plan.getClass().getSimpleName() + " " + details(plan)).strip()).append('\n');
    for (int i = 0; i < plan.children().size(); i++) {
      boolean last = i + 1 == plan.children().size();
      text.append(margin).append(last ? "+- " : ":- ");
      draw(plan.children().get(i), margin + (last ? "   " : ":  "), text);
    }
  }

  private static String details(LogicalPlan plan) {
    if (plan instanceof Scan scan) {
      String filters = scan.filters().isEmpty() ? "" : ", filters " + listed(scan.filters());
      return scan.source().description() + " " + listed(scan.output()) + filters;
    } else if (plan instanceof Project project) {
      return project.columns().toString();
    } else if (plan instanceof Aggregate aggregate) {
      return aggregate.folds() + " by " + aggregate.groups();
    } else if (plan instanceof Join join) {
      return join.type() + " " + listed(join.conditions());
    } else if (plan instanceof Sort sort) {
      return sort.keys() + (sort.global() ? "" : " within partitions");
    } else if (plan instanceof Limit limit) {
      return limit.from() + " to " + (limit.to() == Long.MAX_VALUE ? "the end" : limit.to());
    }
    return plan instanceof Step step && !step.terms().isEmpty() ? listed(step.terms()) : "";
  }

  private static String listed(List<? extends Term> terms) {
    return terms.stream().map(Term::text).toList().toString();
  }
}
