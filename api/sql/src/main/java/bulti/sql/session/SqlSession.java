package bulti.sql.session;

import bulti.core.plan.PlanNode;
import bulti.core.settings.Settings;
import bulti.driver.Engine;
import bulti.operators.ApiCall;
import bulti.sql.error.SqlException;
import bulti.sql.execution.CachedPlans;
import bulti.sql.execution.Lowering;
import bulti.sql.execution.WholeRows;
import bulti.sql.expression.Expression;
import bulti.sql.expression.UserFunction;
import bulti.sql.parser.Namespace;
import bulti.sql.parser.QueryPlanner;
import bulti.sql.parser.SqlText;
import bulti.sql.parser.VariableSubstitution;
import bulti.sql.plan.LogicalPlan;
import bulti.sql.plan.LogicalPlan.Scan;
import bulti.sql.plan.TableSource;
import bulti.sql.setting.SqlOptions;
import bulti.sql.setting.SqlSettings;
import bulti.sql.type.SqlStruct;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A session's settings, views and functions, and the relations that queries start from. */
public final class SqlSession {
  private final Engine engine;
  private final Map<String, String> initial;
  private final SessionSettings settings;
  private final CachedPlans caches;
  private final Map<String, TempView> views = new ConcurrentHashMap<>();
  private final Map<String, UserFunction> functions = new ConcurrentHashMap<>();

  public SqlSession(Engine engine, Map<String, String> initial) {
    this(engine, initial, new CachedPlans(engine));
  }

  private SqlSession(Engine engine, Map<String, String> initial, CachedPlans caches) {
    this.engine = engine;
    this.initial = Map.copyOf(initial);
    this.settings = new SessionSettings(initial);
    this.caches = caches;
  }

  /** A session as this one began, which shares its cached rows. */
  public SqlSession newSession() {
    return new SqlSession(engine, initial, caches);
  }

  public void set(String key, String value) {
    settings.set(key, value);
  }

  public void unset(String key) {
    settings.unset(key);
  }

  /** A setting's value, or its default if it is one of a session's. */
  public @Nullable String get(String key) {
    return settings.get(key);
  }

  public Map<String, String> all() {
    return settings().values();
  }

  public Settings settings() {
    return settings.settings();
  }

  public SqlOptions options() {
    return settings.options();
  }

  public Relation local(SqlStruct schema, List<@Nullable Object[]> rows) {
    return scan(WholeRows.local(schema, rows, engine));
  }

  /** The rows of a dataset, which is made anew for each query that reads them. */
  public Relation rows(SqlStruct schema, String description, Function<ApiCall, PlanNode> maker) {
    return scan(new WholeRows(schema, description, Long.MAX_VALUE, maker));
  }

  public Relation range(long start, long end, long step, @Nullable Integer partitions) {
    return scan(
        WholeRows.range(
            start, end, step, partitions == null ? engine.defaultParallelism() : partitions));
  }

  public Relation scan(TableSource source) {
    return new Relation(this, Scan.of(source));
  }

  public Relation sql(String text) {
    return new Relation(this, new Names(withVariables(text), options(), null).run());
  }

  /** An item of a select list, or a condition. */
  public Expression expression(String text) {
    return SqlText.expression(withVariables(text));
  }

  public Relation table(String name) {
    return new Relation(this, planner().table(SqlText.tableName(name)));
  }

  public void createView(String name, Relation relation, boolean replace) {
    putView(SqlText.tableName(name), new TempView(relation.plan()), replace);
  }

  /** Whether there was such a view. Its cached rows go with it. */
  public boolean dropView(String name) {
    TempView view = views.remove(key(name));
    if (view != null) {
      caches.unpersist(view.plan());
    }
    return view != null;
  }

  public List<String> viewNames() {
    return views.keySet().stream().sorted().toList();
  }

  public void register(String name, UserFunction function) {
    functions.put(name.toLowerCase(Locale.ROOT), function.named(name));
  }

  public void clearCache() {
    caches.clear();
  }

  /** Drops the cached rows that were read from sources which have changed since. */
  public void refresh(Predicate<TableSource> changed) {
    caches.refresh(changed);
  }

  CachedPlans caches() {
    return caches;
  }

  Lowering lowering(ApiCall call) {
    return new Lowering(call, engine, options(), caches);
  }

  QueryPlanner planner() {
    return new QueryPlanner(new Names("", options(), null), options());
  }

  private String withVariables(String text) {
    return settings().get(SqlSettings.VARIABLES)
        ? new VariableSubstitution(all()::get).filledIn(text)
        : text;
  }

  private void putView(String name, TempView view, boolean replace) {
    if (replace) {
      views.put(key(name), view);
    } else if (views.putIfAbsent(key(name), view) != null) {
      throw SqlException.analysis(
          "TEMP_TABLE_OR_VIEW_ALREADY_EXISTS",
          "The temporary view `" + name + "` already exists. Replace it, or choose another name.");
    }
  }

  /** The view's plan over the views that there are now. */
  @SuppressWarnings("ReferenceEquality") // Plans are told apart by identity.
  private @Nullable LogicalPlan currentPlan(String key) {
    TempView view = views.get(key);
    if (view != null
        && view.uses().entrySet().stream()
            .anyMatch(used -> currentPlan(used.getKey()) != used.getValue())) {
      view.redefinition().run();
      view = views.get(key);
    }
    return view == null ? null : view.plan();
  }

  private boolean reaches(String from, String to) {
    TempView view = views.get(from);
    return from.equals(to)
        || (view != null && view.uses().keySet().stream().anyMatch(used -> reaches(used, to)));
  }

  private String key(String name) {
    return options().caseSensitive() ? name : name.toLowerCase(Locale.ROOT);
  }

  /** The session as one statement sees it. */
  private final class Names implements Namespace {
    private final String statement;
    private final SqlOptions options;
    private final Map<String, LogicalPlan> used = new HashMap<>();

    /** If the statement is run again, the columns that its view had. */
    private final @Nullable SqlStruct earlier;

    Names(String statement, SqlOptions options, @Nullable SqlStruct earlier) {
      this.statement = statement;
      this.options = options;
      this.earlier = earlier;
    }

    LogicalPlan run() {
      return new QueryPlanner(this, options).statement(statement);
    }

    @Override
    public @Nullable LogicalPlan view(String name) {
      LogicalPlan plan = currentPlan(key(name));
      if (plan != null) {
        used.put(key(name), plan);
      }
      return plan;
    }

    @Override
    public void createView(String name, LogicalPlan plan, boolean replace) {
      if (used.keySet().stream().anyMatch(each -> reaches(each, key(name)))) {
        // It reads the view that it replaces, so it keeps what it has read.
        used.clear();
      }
      if (earlier != null && !earlier.asNullable().equals(plan.schema().asNullable())) {
        throw SqlException.unsupported(
            "Reading the view `"
                + name
                + "`, whose columns have changed with a view that it reads,");
      }
      Runnable again = () -> new Names(statement, options, plan.schema()).run();
      putView(name, new TempView(plan, Map.copyOf(used), again), replace || earlier != null);
    }

    @Override
    public boolean dropView(String name) {
      return SqlSession.this.dropView(name);
    }

    @Override
    public @Nullable UserFunction function(String name) {
      return functions.get(name);
    }

    @Override
    public LogicalPlan local(SqlStruct schema, List<@Nullable Object[]> rows) {
      return SqlSession.this.local(schema, rows).plan();
    }

    @Override
    public LogicalPlan range(long start, long end, long step, @Nullable Integer partitions) {
      return SqlSession.this.range(start, end, step, partitions).plan();
    }
  }
}
