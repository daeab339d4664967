package bulti.integration.differential;

import static bulti.integration.differential.ProgramRun.digest;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.util.LongAccumulator;
import scala.Tuple2;

/** The one action of a random program. */
enum Ending {
  COLLECT,
  COLLECT_REUSED,
  COLLECT_SHARED,
  TAKE_ALL,
  ITERATE,
  TOP_REUSED,
  AGGREGATE_IN_PLACE,
  TREE_AGGREGATE_IN_PLACE,
  REDUCE_BY_KEY_LOCALLY,
  HISTOGRAM,
  FOREACH;

  String apply(ProgramRun run, JavaPairRDD<Object, Cell> rows) {
    return switch (this) {
      case COLLECT -> summary(rows.collect());
      case COLLECT_REUSED -> summary(run.reused(rows).collect());
      case COLLECT_SHARED -> collectShared(rows);
      case TAKE_ALL -> summary(rows.take(1_000_000));
      case ITERATE -> summary(rows::toLocalIterator);
      case TOP_REUSED -> summary(run.reused(rows).top(500, new ByDigest()));
      case AGGREGATE_IN_PLACE ->
          Arrays.toString(rows.aggregate(new long[2], Ending::add, Ending::merge));
      case TREE_AGGREGATE_IN_PLACE ->
          Arrays.toString(
              rows.repartition(7).treeAggregate(new long[2], Ending::add, Ending::merge, 2));
      case REDUCE_BY_KEY_LOCALLY -> {
        List<Tuple2<Object, Cell>> sums = new ArrayList<>();
        rows.mapValues(cell -> new long[] {1, cell.digest()})
            .reduceByKeyLocally(Ending::merge)
            .forEach((key, sum) -> sums.add(new Tuple2<>(key, new Cell(sum[0] + sum[1]))));
        yield summary(sums);
      }
      case HISTOGRAM ->
          Arrays.toString(
              run.readTwice(rows)
                  .mapToDouble(row -> digest(row) & 1023)
                  .union(run.sc.parallelizeDoubles(List.of(0.0, 1024.0), 1))
                  .histogram(8)
                  ._2());
      case FOREACH -> {
        LongAccumulator sum = run.counter();
        rows.foreach(row -> sum.add(digest(row)));
        yield "nothing";
      }
    };
  }

  private static final class ByDigest implements Comparator<Tuple2<Object, Cell>>, Serializable {
    private static final long serialVersionUID = 1;

    @Override
    public int compare(Tuple2<Object, Cell> one, Tuple2<Object, Cell> other) {
      return Long.compare(digest(one), digest(other));
    }
  }

  /** The cells of one task's result all hold its function's table, which arrives as one object. */
  private static String collectShared(JavaPairRDD<Object, Cell> rows) {
    TreeMap<Integer, String> table = new TreeMap<>();
    for (int entry = 0; entry < 30; entry++) {
      table.put(entry, "entry " + entry);
    }
    List<Tuple2<Object, Cell>> all =
        rows.filter(row -> digest(row) % 16 == 0)
            .coalesce(1)
            .mapValues(cell -> new Cell(cell.digest(), table))
            .collect();
    Set<Object> tables = ProgramRun.identitySet();
    all.forEach(row -> tables.add(row._2().extra));
    return summary(all) + " sharing " + tables.size();
  }

  private static long[] add(long[] sums, Tuple2<Object, Cell> row) {
    return merge(sums, new long[] {1, digest(row)});
  }

  private static long[] merge(long[] sums, long[] more) {
    sums[0] += more[0];
    sums[1] += more[1];
    return sums;
  }

  private static String summary(Iterable<Tuple2<Object, Cell>> rows) {
    long[] sums = new long[2];
    rows.forEach(row -> add(sums, row));
    return Arrays.toString(sums);
  }
}
