package bulti.sql.analysis;

import bulti.sql.expression.Expression;
import bulti.sql.expression.UserFunction;
import bulti.sql.plan.LogicalPlan;
import bulti.sql.setting.SqlOptions;
import org.jspecify.annotations.Nullable;

/** What analysis looks up in a session. */
public interface Catalog {
  SqlOptions options();

  /** The function that the user registered under this name. */
  @Nullable UserFunction function(String name);

  /** The plan of a query inside an expression. */
  LogicalPlan plan(Expression.Query query);
}
