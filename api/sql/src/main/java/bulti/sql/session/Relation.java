package bulti.sql.session;

import bulti.core.plan.PlanNode;
import bulti.core.plan.Storage;
import bulti.operators.Actions;
import bulti.operators.ApiCall;
import bulti.sql.analysis.ColumnSteps;
import bulti.sql.analysis.JoinSteps;
import bulti.sql.analysis.RowSteps;
import bulti.sql.analysis.Selections;
import bulti.sql.analysis.SetSteps;
import bulti.sql.error.SqlException;
import bulti.sql.execution.Lowering;
import bulti.sql.expression.Expression;
import bulti.sql.expression.Expression.Literal;
import bulti.sql.plan.JoinType;
import bulti.sql.plan.LogicalPlan;
import bulti.sql.plan.PlanText;
import bulti.sql.type.SqlStruct;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A Dataset in any language: a plan in a session. Each step is checked when it is added. */
public final class Relation implements LogicalPlan.Holder {
  private final SqlSession session;
  private final LogicalPlan plan;
  private final SqlStruct schema;

  Relation(SqlSession session, LogicalPlan plan) {
    this.session = session;
    this.plan = plan;
    this.schema = plan.schema();
  }

  public SqlSession session() {
    return session;
  }

  @Override
  public LogicalPlan plan() {
    return plan;
  }

  public SqlStruct schema() {
    return schema;
  }

  /** This relation's own column, which later steps tell from others of its name. */
  public Expression column(String name) {
    return columnSteps().column(name);
  }

  public List<Expression> columns() {
    return columnSteps().columns();
  }

  public Relation select(List<Expression> items) {
    return next(new Selections(session.planner(), plan).addAll(items).select());
  }

  public Relation aggregate(List<Expression> groups, List<Expression> aggregates) {
    return next(new Selections(session.planner(), plan).aggregate(groups, aggregates));
  }

  public Relation filter(Expression condition) {
    return next(rowSteps().filter(condition));
  }

  public Relation withColumns(List<String> names, List<Expression> values) {
    return next(columnSteps().with(names, values));
  }

  public Relation withColumnRenamed(String old, String name) {
    return next(columnSteps().renamed(old, name));
  }

  public Relation toDF(List<String> names) {
    if (names.size() != schema.size()) {
      throw SqlException.analysis(
          "ASSIGNMENT_ARITY_MISMATCH",
          "The number of columns doesn't match: "
              + schema.names()
              + " cannot be called "
              + names
              + ".");
    }
    return next(columnSteps().renamed(names));
  }

  public Relation drop(List<String> names) {
    return dropColumns(names.stream().<Expression>map(Expression.Name::of).toList());
  }

  public Relation dropColumns(List<Expression> columns) {
    return next(columnSteps().without(columns));
  }

  public Relation alias(String name) {
    return next(columnSteps().aliased(name));
  }

  public Relation broadcast() {
    return next(new LogicalPlan.BroadcastHint(plan));
  }

  public Relation join(Relation other, JoinType type, @Nullable Expression condition) {
    return next(new JoinSteps(session.planner(), plan, other.plan, type).on(condition));
  }

  public Relation joinUsing(Relation other, JoinType type, List<String> names) {
    return next(new JoinSteps(session.planner(), plan, other.plan, type).using(names));
  }

  public Relation sort(List<Expression> keys, boolean global) {
    return next(rowSteps().sort(keys, global));
  }

  public Relation limit(int count) {
    return next(rowSteps().limit(count));
  }

  public Relation offset(int count) {
    return next(rowSteps().offset(count));
  }

  public Relation distinct() {
    return next(rowSteps().distinct());
  }

  public Relation dropDuplicates(List<String> names) {
    return next(rowSteps().dropDuplicates(names));
  }

  public Relation union(Relation other) {
    return next(setSteps(other).union());
  }

  public Relation unionByName(Relation other, boolean allowMissing) {
    return next(setSteps(other).unionByName(allowMissing));
  }

  public Relation intersect(Relation other, boolean all) {
    return next(setSteps(other).intersect(all));
  }

  public Relation except(Relation other, boolean all) {
    return next(setSteps(other).except(all));
  }

  public Relation repartition(@Nullable Integer partitions, List<Expression> keys) {
    return next(rowSteps().repartition(partitions, keys));
  }

  public Relation coalesce(int partitions) {
    return next(rowSteps().coalesce(partitions));
  }

  public Relation sample(boolean withReplacement, double fraction, long seed) {
    return next(new LogicalPlan.Sample(plan, withReplacement, fraction, seed));
  }

  /** Keeps rows with so many values in the columns. Null stands for all, in both arguments. */
  public Relation dropNulls(@Nullable Integer least, @Nullable List<String> names) {
    return next(columnSteps().dropNulls(least, names));
  }

  public Relation fillNulls(Literal value, @Nullable List<String> names) {
    return next(columnSteps().fillNulls(value, names));
  }

  public Relation fillNulls(Map<String, Literal> values) {
    return next(columnSteps().fillNulls(values));
  }

  public void persist(Storage storage) {
    session.caches().persist(plan, storage, session.options());
  }

  public void unpersist() {
    session.caches().unpersist(plan);
  }

  public Storage storage() {
    return session.caches().storage(plan);
  }

  /** The steps as they will run. */
  public String explain() {
    return PlanText.of(Lowering.optimized(plan, session.options(), session.caches()));
  }

  /** A dataset of the rows. Sorts, broadcasts and subqueries run their first jobs now. */
  public PlanNode lower(ApiCall call) {
    return session.lowering(call).lower(plan);
  }

  public List<@Nullable Object[]> collect(ApiCall call) {
    return session.lowering(call).collect(plan);
  }

  public List<@Nullable Object[]> take(ApiCall call, int count) {
    return limit(count).collect(call);
  }

  public long count(ApiCall call) {
    return Actions.count(call, select(List.of()).lower(call));
  }

  private Relation next(LogicalPlan step) {
    return new Relation(session, step);
  }

  private RowSteps rowSteps() {
    return new RowSteps(session.planner(), plan);
  }

  private ColumnSteps columnSteps() {
    return new ColumnSteps(session.planner(), plan);
  }

  private SetSteps setSteps(Relation other) {
    return new SetSteps(session.options(), plan, other.plan);
  }
}
