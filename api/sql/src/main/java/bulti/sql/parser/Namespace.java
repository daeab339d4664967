package bulti.sql.parser;

import bulti.sql.expression.UserFunction;
import bulti.sql.plan.LogicalPlan;
import bulti.sql.type.SqlStruct;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What SQL text finds by name in a session, and the sources that it can make there. */
public interface Namespace {
  @Nullable LogicalPlan view(String name);

  void createView(String name, LogicalPlan plan, boolean replace);

  boolean dropView(String name);

  /** The function that was registered under this name, which is in lower case. */
  @Nullable UserFunction function(String name);

  LogicalPlan local(SqlStruct schema, List<@Nullable Object[]> rows);

  LogicalPlan range(long start, long end, long step, @Nullable Integer partitions);
}
