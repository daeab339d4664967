package bulti.operators;

import bulti.core.function.Unary;
import bulti.core.plan.Operator;
import bulti.core.plan.PartitionFunction;
import bulti.core.plan.PlanNode;
import bulti.core.task.TaskScope;
import bulti.driver.Job;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/** Brings records to the driver, computing no more partitions than it must. */
public final class Actions {
  private static final int GROWTH = 4;

  private Actions() {}

  public static long count(ApiCall call, PlanNode dataset) {
    long total = 0;
    for (long count : Counts.of(call.run(dataset, Counts.FUNCTION))) {
      total += count;
    }
    return total;
  }

  public static List<@Nullable Object> collect(ApiCall call, PlanNode dataset) {
    return flatten(call.run(dataset, Concatenation.FUNCTION));
  }

  public static List<List<@Nullable Object>> collectPartitions(
      ApiCall call, PlanNode dataset, int[] partitions) {
    return onPartitions(call, dataset, partitions, Concatenation.FUNCTION);
  }

  /** What the function makes of each of these partitions, which may repeat and be in any order. */
  public static List<List<@Nullable Object>> onPartitions(
      ApiCall call, PlanNode dataset, int[] partitions, PartitionFunction function) {
    for (int partition : partitions) {
      Arguments.require(
          partition >= 0 && partition < dataset.partitions(),
          "A partition's number must be below " + dataset.partitions() + " and not negative",
          partition);
    }
    List<Integer> distinct = Arrays.stream(partitions).distinct().sorted().boxed().toList();
    List<List<@Nullable Object>> results = call.run(dataset, distinct, function);
    return Arrays.stream(partitions)
        .mapToObj(partition -> results.get(Collections.binarySearch(distinct, partition)))
        .toList();
  }

  /** Reads one partition, and then as many more at a time as the records found so far suggest. */
  public static List<@Nullable Object> take(ApiCall call, PlanNode dataset, int count) {
    List<@Nullable Object> first = SortedPrefix.take(call, dataset, count);
    if (first != null) {
      return first;
    }
    List<@Nullable Object> taken = new ArrayList<>();
    Job earlier = null;
    int read = 0;
    while (taken.size() < count && read < dataset.partitions()) {
      int missing = count - taken.size();
      double likely = taken.isEmpty() ? Double.MAX_VALUE : 1.5 * missing * read / taken.size();
      double batch = Math.max(1, Math.min(Math.ceil(likely), (double) GROWTH * read));
      List<Integer> partitions = new ArrayList<>();
      while (partitions.size() < batch && read < dataset.partitions()) {
        partitions.add(read++);
      }
      earlier = call.submit(dataset, partitions, new Limit(missing), earlier);
      for (List<@Nullable Object> records : call.await(earlier)) {
        taken.addAll(records.subList(0, Math.min(records.size(), count - taken.size())));
      }
    }
    return taken;
  }

  public static @Nullable Object first(ApiCall call, PlanNode dataset) {
    List<@Nullable Object> taken = take(call, dataset, 1);
    if (taken.isEmpty()) {
      throw call.failAsEmpty();
    }
    return taken.get(0);
  }

  /** No record travels, so none needs to be serializable. */
  public static boolean isEmpty(ApiCall call, PlanNode dataset) {
    return take(call, call.perRecord(dataset, Operator.Step.MAP, Pairs.One.FUNCTION), 1).isEmpty();
  }

  /** Runs a job for each partition, when the iteration reaches it. */
  public static Iterator<@Nullable Object> iterate(ApiCall call, PlanNode dataset) {
    int partitions = dataset.partitions();
    return new Iterator<>() {
      private Iterator<@Nullable Object> current = Collections.emptyIterator();
      private @Nullable Job earlier;
      private int fetched;

      @Override
      public boolean hasNext() {
        while (!current.hasNext() && fetched < partitions) {
          current = Collections.emptyIterator();
          Job job = call.submit(dataset, List.of(fetched), Concatenation.FUNCTION, earlier);
          current = call.await(job).get(0).iterator();
          earlier = job;
          fetched++;
        }
        return current.hasNext();
      }

      @Override
      public @Nullable Object next() {
        if (!hasNext()) {
          throw new NoSuchElementException("The RDD has no more elements.");
        }
        return current.next();
      }
    };
  }

  /** Calls a function on each partition's iterator, for its side effects. */
  public static void forEachPartition(ApiCall call, PlanNode dataset, Unary<?, ?> function) {
    Unary<Object, Object> untyped = Functions.untyped(function);
    call.stream(
        dataset,
        (partition, inputs, scope) -> {
          untyped.call(inputs.open(0));
          return Collections.emptyIterator();
        },
        (index, nothing) -> {});
  }

  static List<@Nullable Object> flatten(List<List<@Nullable Object>> results) {
    int size = 0;
    for (List<@Nullable Object> records : results) {
      size = Math.addExact(size, records.size());
    }
    List<@Nullable Object> all = new ArrayList<>(size);
    for (List<@Nullable Object> records : results) {
      all.addAll(records);
    }
    return all;
  }

  private static final class Limit implements PartitionFunction {
    private static final long serialVersionUID = 1;

    private final int limit;

    Limit(int limit) {
      this.limit = limit;
    }

    @Override
    public Iterator<@Nullable Object> apply(int partition, Inputs inputs, TaskScope scope) {
      Iterator<@Nullable Object> records = inputs.open(0);
      return new Iterator<>() {
        private int left = limit;

        @Override
        public boolean hasNext() {
          return left > 0 && records.hasNext();
        }

        @Override
        public @Nullable Object next() {
          left--;
          return records.next();
        }
      };
    }
  }
}
