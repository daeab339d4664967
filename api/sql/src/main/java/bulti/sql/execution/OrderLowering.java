package bulti.sql.execution;

import bulti.core.function.Cursor;
import bulti.core.function.Unary;
import bulti.core.plan.Operator;
import bulti.core.plan.Partitioning;
import bulti.core.plan.PlanNode;
import bulti.operators.ApiCall;
import bulti.operators.Pairs;
import bulti.operators.Partitionings;
import bulti.operators.Partitions;
import bulti.operators.Sorts;
import bulti.sql.plan.LogicalPlan.Limit;
import bulti.sql.plan.LogicalPlan.Sort;
import bulti.sql.plan.LogicalPlan.SortKey;
import bulti.sql.term.RowEvaluator;
import bulti.sql.term.Term;
import bulti.sql.value.KeyBytes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Sorts and limits. Rows are sorted by keys of bytes, which the shuffle never decodes. */
final class OrderLowering {
  /** Up to this many first rows of an order are found in memory, without sorting the rest. */
  private static final long MOST_HELD = 100_000;

  private final Lowering lowering;
  private final ApiCall call;

  OrderLowering(Lowering lowering) {
    this.lowering = lowering;
    this.call = lowering.call();
  }

  /** All records in one partition, in their order. */
  static PlanNode gathered(ApiCall call, PlanNode records) {
    if (records.partitions() == 1) {
      return records;
    }
    Unary<Object, Integer> first = record -> 0;
    PlanNode pairs = call.perRecord(records, Operator.Step.KEY_BY, first);
    return Pairs.values(call, Partitions.placeByKey(call, pairs, new Partitionings.Numbered(1)));
  }

  Rows sorted(Sort sort, Rows input, List<Term> terms) {
    PlanNode pairs = keyed(sort, input, terms);
    if (sort.global()) {
      return input.with(
          Pairs.values(
              call, Sorts.byKey(call, pairs, lowering.partitions(sort, input), null, true)));
    }
    Partitioning asItLies = new InPlace(pairs.partitions(), pairs.id());
    return input.with(
        Pairs.values(
            call,
            Sorts.withinPartitions(call, call.placedAs(pairs, asItLies), asItLies, null, true)));
  }

  Rows limited(Limit limit) {
    long to = limit.to();
    if (!(limit.child() instanceof Sort sort && sort.global() && to <= MOST_HELD)) {
      Rows input = lowering.rows(limit.child());
      return input.with(
          range(call, gathered(call, range(call, input.node(), 0, to)), limit.from(), to));
    }
    Bindings.Ready input = lowering.bindings().ready(lowering.rows(sort.child()), sort.terms());
    PlanNode best =
        call.perPartition(
            keyed(sort, input.rows(), input.terms()),
            false,
            (partition, inputs, scope) -> first(inputs.open(0), (int) to));
    PlanNode merged =
        Pairs.values(call, Sorts.withinPartitions(call, best, new RowKeys.ByHash(1), null, true));
    return input
        .rows()
        .with(range(call, merged, limit.from(), to))
        .project(call, limit.output(), limit.output());
  }

  private PlanNode keyed(Sort sort, Rows input, List<Term> terms) {
    RowEvaluator[] values = input.evaluators().of(terms);
    boolean[] ascending = new boolean[values.length];
    boolean[] nullsFirst = new boolean[values.length];
    for (int i = 0; i < values.length; i++) {
      SortKey key = sort.keys().get(i);
      ascending[i] = key.ascending();
      nullsFirst[i] = key.nullsFirst();
    }
    KeyBytes bytes = new KeyBytes();
    return input.each(
        call,
        Operator.Step.KEY_BY,
        row -> {
          for (int i = 0; i < values.length; i++) {
            bytes.add(values[i].evaluate(row), ascending[i], nullsFirst[i]);
          }
          return bytes.take();
        });
  }

  /** Gathers twice what is wanted and halves it. After that, one comparison drops most pairs. */
  private static Iterator<Tuple2<?, ?>> first(Iterator<?> pairs, int count) {
    Comparator<Tuple2<?, ?>> order = Comparator.comparing(pair -> (String) pair._1());
    List<Tuple2<?, ?>> best = new ArrayList<>();
    boolean full = false;
    while (count > 0 && pairs.hasNext()) {
      Tuple2<?, ?> pair = (Tuple2<?, ?>) pairs.next();
      if (!full || order.compare(pair, best.get(count - 1)) < 0) {
        best.add(pair);
      }
      if (best.size() == 2 * count) {
        best.sort(order);
        best.subList(count, best.size()).clear();
        full = true;
      }
    }
    return best.iterator();
  }

  /** The records between two positions of each partition. */
  private static PlanNode range(ApiCall call, PlanNode records, long from, long to) {
    return call.perPartition(
        records,
        false,
        (partition, inputs, scope) -> {
          Iterator<@Nullable Object> all = inputs.open(0);
          return new Cursor() {
            private long position;

            @Override
            protected @Nullable Object advance() {
              while (position < to && all.hasNext()) {
                Object record = all.next();
                if (position++ >= from) {
                  return record;
                }
              }
              return END;
            }
          };
        });
  }

  /** Says of one dataset that its pairs lie where they belong, so that none is shuffled. */
  private record InPlace(int numPartitions, int dataset) implements Partitioning {
    @Override
    public int getPartition(@Nullable Object key) {
      throw new IllegalStateException("Rows that are sorted in place are never placed.");
    }
  }
}
