package bulti.sql.execution;

import bulti.core.function.Binary;
import bulti.core.function.Cursor;
import bulti.core.function.Unary;
import bulti.core.plan.Arrangement;
import bulti.core.plan.Operator;
import bulti.core.plan.PlanNode;
import bulti.driver.Engine;
import bulti.operators.Actions;
import bulti.operators.ApiCall;
import bulti.operators.Coalescing;
import bulti.operators.Pairs;
import bulti.operators.Partitionings;
import bulti.operators.Partitions;
import bulti.operators.Samples;
import bulti.operators.Unions;
import bulti.sql.optimizer.ColumnPruning;
import bulti.sql.optimizer.FilterPushdown;
import bulti.sql.optimizer.SizeEstimates;
import bulti.sql.plan.LogicalPlan;
import bulti.sql.plan.LogicalPlan.Aggregate;
import bulti.sql.plan.LogicalPlan.Coalesce;
import bulti.sql.plan.LogicalPlan.Deduplicate;
import bulti.sql.plan.LogicalPlan.Filter;
import bulti.sql.plan.LogicalPlan.Generate;
import bulti.sql.plan.LogicalPlan.Join;
import bulti.sql.plan.LogicalPlan.Limit;
import bulti.sql.plan.LogicalPlan.Project;
import bulti.sql.plan.LogicalPlan.Repartition;
import bulti.sql.plan.LogicalPlan.Sample;
import bulti.sql.plan.LogicalPlan.Scan;
import bulti.sql.plan.LogicalPlan.Sort;
import bulti.sql.plan.LogicalPlan.Step;
import bulti.sql.plan.LogicalPlan.Union;
import bulti.sql.setting.SqlOptions;
import bulti.sql.term.Evaluators;
import bulti.sql.term.Operation;
import bulti.sql.term.RowEvaluator;
import bulti.sql.term.Term;
import bulti.sql.term.Term.Attribute;
import bulti.sql.term.Terms;
import bulti.sql.type.SqlType;
import bulti.sql.value.KeyBytes;
import bulti.sql.value.RowHash;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** One run of a query. It makes the datasets of the steps, and runs the jobs that they wait for. */
public final class Lowering {
  /** An input that is known to be no larger is shuffled into one partition. */
  private static final double TINY = 1 << 20;

  private final ApiCall call;
  private final Engine engine;
  private final SqlOptions options;
  private final CachedPlans caches;
  private final Bindings bindings;

  public Lowering(ApiCall call, Engine engine, SqlOptions options, CachedPlans caches) {
    this.call = call;
    this.engine = engine;
    this.options = options;
    this.caches = caches;
    this.bindings = new Bindings(this);
  }

  public static LogicalPlan optimized(LogicalPlan plan, SqlOptions options, CachedPlans caches) {
    return ColumnPruning.apply(new FilterPushdown(options, caches::substituted).apply(plan));
  }

  /** A dataset of the plan's rows. */
  public PlanNode lower(LogicalPlan plan) {
    return rows(optimized(plan, options, caches)).node();
  }

  /** The plan's rows. If it ends in a limit, no more partitions are computed than fill that. */
  public List<@Nullable Object[]> collect(LogicalPlan plan) {
    LogicalPlan optimized = optimized(plan, options, caches);
    Deque<Project> later = new ArrayDeque<>();
    LogicalPlan last = optimized;
    while (last instanceof Project project) {
      later.push(project);
      last = project.child();
    }
    if (!(last instanceof Limit limit && limit.from() == 0 && limit.to() <= Integer.MAX_VALUE)
        || limit.child() instanceof Sort) {
      return Rows.of(Actions.collect(call, rows(optimized).node()));
    }
    LogicalPlan unlimited = limit.child();
    for (Project project : later) {
      unlimited = project.over(unlimited);
    }
    return Rows.of(Actions.take(call, rows(unlimited).node(), (int) limit.to()));
  }

  ApiCall call() {
    return call;
  }

  Engine engine() {
    return engine;
  }

  SqlOptions options() {
    return options;
  }

  Bindings bindings() {
    return bindings;
  }

  /** The number of partitions into which a step shuffles these inputs. */
  int partitions(LogicalPlan step, Rows... inputs) {
    if (!options.adaptive()) {
      return options.shufflePartitions();
    } else if (step.children().stream().mapToDouble(SizeEstimates::of).sum() <= TINY) {
      return 1;
    }
    int widest = Arrays.stream(inputs).mapToInt(each -> each.node().partitions()).max().orElse(1);
    return Math.min(options.shufflePartitions(), Math.max(widest, engine.defaultParallelism()));
  }

  /** Rows of exactly the plan's output. */
  Rows rows(LogicalPlan plan) {
    if (plan instanceof Scan scan) {
      return new Rows(scan.source().scan(call, ScanRequests.of(scan, bindings)), scan.output());
    } else if (plan instanceof Union union) {
      return new Rows(
          Unions.of(call, union.children().stream().map(part -> rows(part).node()).toList()),
          union.output());
    } else if (plan instanceof Join join) {
      return new JoinLowering(this, join).rows();
    } else if (plan instanceof Limit limit) {
      return new OrderLowering(this).limited(limit);
    }
    Step step = (Step) plan;
    Bindings.Ready input = bindings.ready(rows(step.child()), step.terms());
    List<Attribute> output = step.output();
    Rows result = apply(step, input.rows(), input.terms());
    return step instanceof Project ? result : result.project(call, output, output);
  }

  private Rows apply(Step step, Rows input, List<Term> terms) {
    if (step instanceof Project) {
      return input.project(call, terms, step.output());
    } else if (step instanceof Filter) {
      RowEvaluator condition = input.evaluators().of(terms.get(0));
      return input.with(input.each(call, Operator.Step.FILTER, condition::holds));
    } else if (step instanceof Aggregate aggregate) {
      int keys = aggregate.groups().size();
      AggregateLowering lowering =
          new AggregateLowering(
              call, input, terms.subList(0, keys), terms.subList(keys, terms.size()));
      return new Rows(
          keys == 0 ? lowering.overAll() : lowering.byGroup(partitions(step, input)),
          step.output());
    } else if (step instanceof Deduplicate) {
      return deduplicated(input, terms, partitions(step, input));
    } else if (step instanceof Generate generate) {
      return generated(call, input, (Term.Apply) terms.get(0), generate.made());
    } else if (step instanceof Sort sort) {
      return new OrderLowering(this).sorted(sort, input, terms);
    } else if (step instanceof Repartition repartition) {
      Integer given = repartition.partitions();
      return input.with(
          repartitioned(input, terms, given == null ? partitions(step, input) : given));
    } else if (step instanceof Coalesce coalesce) {
      return input.with(Coalescing.of(call, input.node(), coalesce.partitions()));
    } else if (step instanceof Sample sample) {
      return input.with(
          Samples.fraction(
              call, input.node(), sample.withReplacement(), sample.fraction(), sample.seed()));
    }
    return input;
  }

  private Rows deduplicated(Rows input, List<Term> terms, int partitions) {
    RowKeys keys = new RowKeys(input, terms);
    Binary<Object, Object, Object> first = (earlier, later) -> earlier;
    PlanNode firsts =
        call.byKey(
            input.keyed(call, keys, false),
            new RowKeys.ByHash(partitions),
            new Arrangement.Combined(null, first, first, true));
    Set<Long> ids = new HashSet<>();
    terms.stream()
        .filter(key -> key.type().isFloating() || key.type().isNested())
        .forEach(key -> Terms.addReferences(key, ids));
    int[] signed =
        IntStream.range(0, input.columns().size())
            .filter(i -> ids.contains(input.columns().get(i).id()))
            .toArray();
    Unary<Tuple2<Object, @Nullable Object[]>, @Nullable Object[]> plain =
        pair -> {
          @Nullable Object[] row = signed.length == 0 ? pair._2() : pair._2().clone();
          for (int position : signed) {
            row[position] = KeyBytes.normalized(row[position]);
          }
          return row;
        };
    return input.with(call.perRecord(firsts, Operator.Step.MAP, plain));
  }

  private static Rows generated(ApiCall call, Rows input, Term.Apply term, List<Attribute> made) {
    Operation.Generator generator = (Operation.Generator) term.operation();
    Operation.Generator.Rows maker = generator.rows();
    RowEvaluator source = input.evaluators().of(term.children().get(0));
    List<@Nullable Object[]> none =
        generator.outer() ? Collections.singletonList(new Object[made.size()]) : List.of();
    PlanNode node =
        input.each(
            call,
            Operator.Step.FLAT_MAP,
            row -> {
              Object value = source.evaluate(row);
              Iterator<@Nullable Object[]> found =
                  value == null ? Collections.emptyIterator() : maker.of(value);
              Iterator<@Nullable Object[]> parts = found.hasNext() ? found : none.iterator();
              return new Cursor() {
                @Override
                protected Object advance() {
                  return parts.hasNext() ? Rows.joined(row, parts.next()) : END;
                }
              };
            });
    return new Rows(node, Rows.joined(input.columns(), made));
  }

  private PlanNode repartitioned(Rows input, List<Term> terms, int partitions) {
    if (terms.isEmpty()) {
      return Partitions.repartition(call, input.node(), partitions);
    }
    RowEvaluator[] keys = input.evaluators().of(terms);
    List<SqlType> types = terms.stream().map(Term::type).toList();
    PlanNode pairs =
        input.each(
            call,
            Operator.Step.KEY_BY,
            row -> Math.floorMod(RowHash.of(Evaluators.evaluateAll(keys, row), types), partitions));
    return Pairs.values(
        call, Partitions.placeByKey(call, pairs, new Partitionings.Numbered(partitions)));
  }
}
