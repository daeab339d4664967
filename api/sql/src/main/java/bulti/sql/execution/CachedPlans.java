package bulti.sql.execution;

import bulti.core.function.Unary;
import bulti.core.plan.Operator;
import bulti.core.plan.PlanNode;
import bulti.core.plan.Storage;
import bulti.driver.Engine;
import bulti.operators.ApiCall;
import bulti.sql.optimizer.SizeEstimates;
import bulti.sql.plan.LogicalPlan;
import bulti.sql.plan.TableSource;
import bulti.sql.setting.SqlOptions;
import java.util.IdentityHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The plans whose rows are kept. Later queries that hold one read its rows in its place. */
public final class CachedPlans {
  private final Engine engine;
  private final IdentityHashMap<LogicalPlan, Entry> entries = new IdentityHashMap<>();

  public CachedPlans(Engine engine) {
    this.engine = engine;
  }

  /** A plan that is kept already stays at its level. */
  public synchronized void persist(LogicalPlan plan, Storage storage, SqlOptions options) {
    if (storage.keeps()) {
      entries.computeIfAbsent(unaliased(plan), kept -> new Entry(kept, storage, options));
    }
  }

  public synchronized void unpersist(LogicalPlan plan) {
    Entry entry = entries.remove(unaliased(plan));
    if (entry != null) {
      entry.drop();
    }
  }

  public synchronized Storage storage(LogicalPlan plan) {
    Entry entry = entries.get(unaliased(plan));
    return entry == null ? Storage.NONE : entry.storage;
  }

  public synchronized void clear() {
    entries.values().forEach(Entry::drop);
    entries.clear();
  }

  /** Drops the rows of the plans that read a source which has changed. They are kept anew. */
  public synchronized void refresh(Predicate<TableSource> changed) {
    entries.values().stream().filter(entry -> reads(entry.plan, changed)).forEach(Entry::drop);
  }

  /** A scan of the plan's rows if they are kept, and otherwise the plan. */
  synchronized LogicalPlan substituted(LogicalPlan plan) {
    Entry entry = entries.get(plan);
    if (entry == null) {
      return plan;
    }
    WholeRows source = new WholeRows(plan.schema(), "cached rows", entry.size, entry::rows);
    return LogicalPlan.Scan.of(source, plan.output());
  }

  /** Each use of a view gives it a name anew, and all share its rows. */
  private static LogicalPlan unaliased(LogicalPlan plan) {
    return plan instanceof LogicalPlan.Project project
            && project.role() == LogicalPlan.Project.Role.ALIAS
            && project.columns().size() == project.child().output().size()
        ? unaliased(project.child())
        : plan;
  }

  private static boolean reads(LogicalPlan plan, Predicate<TableSource> test) {
    return plan instanceof LogicalPlan.Scan scan
        ? test.test(scan.source())
        : plan.children().stream().anyMatch(child -> reads(child, test));
  }

  private final class Entry {
    final LogicalPlan plan;
    final Storage storage;
    final long size;
    private final SqlOptions options;
    private final AtomicReference<@Nullable PlanNode> kept = new AtomicReference<>();

    Entry(LogicalPlan plan, Storage storage, SqlOptions options) {
      this.plan = plan;
      this.storage = storage;
      this.options = options;
      this.size = (long) SizeEstimates.of(Lowering.optimized(plan, options, CachedPlans.this));
    }

    /** Lowering may run jobs, so it holds only this entry's lock. */
    synchronized PlanNode rows(ApiCall call) {
      PlanNode rows = kept.get();
      if (rows == null) {
        // A copy of the plan is not itself kept, and a dataset of its own has no other level.
        PlanNode made = new Lowering(call, engine, options, CachedPlans.this).lower(plan.copy());
        Unary<Object, Object> same = row -> row;
        rows = call.perRecord(made, Operator.Step.MAP, same);
        engine.cacheManager().persist(rows, storage);
        kept.set(rows);
      }
      return rows;
    }

    void drop() {
      PlanNode rows = kept.getAndSet(null);
      if (rows != null && !engine.isStopped()) {
        engine.cacheManager().unpersist(rows, false);
      }
    }
  }
}
