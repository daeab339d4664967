package bulti.integration.differential;

import static bulti.integration.differential.KeyKind.numberOf;
import static bulti.integration.differential.ProgramRun.digest;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import org.apache.spark.Partitioner;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.util.LongAccumulator;
import scala.Tuple2;

/** What a random program does to its pairs. Each step leaves cells that no two pairs share. */
enum Step {
  COUNT,
  COUNT_THROUGH_BROADCAST,
  REKEY,
  CHANGE_IN_PLACE,
  FILTER_AND_EXPAND,
  MIX_ITERATOR_METHODS,
  PERSIST,
  CHECKPOINT,
  UNION_WITH_ITSELF,
  CARTESIAN,
  REPARTITION,
  REDUCE_IN_PLACE,
  REDUCE_REUSED,
  REDUCE_PERSISTED_TWICE,
  REDUCE_SCALARS,
  AGGREGATE_INTO_LISTS,
  GROUP_IN_TWO_PASSES,
  GROUP_REUSED,
  GROUP_WITHOUT_SHUFFLE,
  JOIN_AND_MARK,
  COGROUP_WITH_ITSELF,
  OUTER_JOIN_AND_SUBTRACT,
  SORT_AND_NUMBER,
  SORT_REUSED_WITHIN_PARTITIONS;

  JavaPairRDD<Object, Cell> apply(ProgramRun run, JavaPairRDD<Object, Cell> rows, int choice) {
    int width = 1 + choice % 3;
    return switch (this) {
      case COUNT -> count(rows, run.counter());
      case COUNT_THROUGH_BROADCAST ->
          run.tame ? count(rows, run.counter()) : count(rows, run.sc.broadcast(run.counter()));
      case REKEY -> run.rekey(rows, choice);
      case CHANGE_IN_PLACE -> rows.mapValues(cell -> change(cell, choice));
      case FILTER_AND_EXPAND ->
          rows.filter(row -> digest(row) % 3 != 0).flatMapValues(Step::oneOrTwo);
      case MIX_ITERATOR_METHODS ->
          // Spark hands on the iterator of a function before, and a list's cannot be mixed.
          (run.tame ? rows.mapValues(cell -> cell) : rows)
              .mapPartitionsToPair(Step::mixMethods, true);
      case PERSIST -> run.persist(rows).mapValues(Cell::copy);
      case CHECKPOINT -> {
        JavaPairRDD<Object, Cell> marked = run.readTwice(rows).mapValues(cell -> cell);
        marked.checkpoint();
        yield marked;
      }
      case UNION_WITH_ITSELF -> {
        JavaPairRDD<Object, Cell> kept = run.persist(rows);
        yield half(kept, 0).union(half(kept, 1).mapValues(cell -> change(cell, 1))).coalesce(width);
      }
      case CARTESIAN ->
          run.sc
              .parallelize(List.of(0, 1), Math.min(2, width))
              .cartesian(run.persist(rows))
              .filter(pair -> (digest(pair._2()) & 1) == pair._1())
              .mapToPair(pair -> new Tuple2<>(pair._2()._1(), pair._2()._2().copy()));
      case REPARTITION -> rows.repartition(width);
      case REDUCE_IN_PLACE -> sum(rows.mapValues(Step::plain), width, choice);
      case REDUCE_REUSED -> sum(run.reused(rows), width, choice);
      case REDUCE_PERSISTED_TWICE -> {
        // Spark would add into the first cached cell of each key.
        JavaPairRDD<Object, Cell> kept = run.persist(rows.mapValues(Step::plain).mapToPair(p -> p));
        JavaPairRDD<Object, Cell> input = run.tame ? kept.mapValues(Cell::copy) : kept;
        yield sum(input, width, 0).union(sum(input, width + 1, 0));
      }
      case REDUCE_SCALARS -> reduceScalars(rows, width, choice / 3);
      case AGGREGATE_INTO_LISTS ->
          rows.<List<Cell>>aggregateByKey(new ArrayList<>(), width, Step::append, Step::appendAll)
              .flatMapValues(cells -> twoPasses(cells, choice));
      case GROUP_IN_TWO_PASSES -> rows.groupByKey(width).flatMapValues(Step::twoPasses);
      case GROUP_REUSED -> run.reused(rows).groupByKey(width).flatMapValues(Step::twoPasses);
      case GROUP_WITHOUT_SHUFFLE ->
          run.persist(rows.partitionBy(new ByNumber(width)))
              .mapValues(Cell::copy)
              .groupByKey()
              .flatMapValues(Step::twoPasses);
      case JOIN_AND_MARK ->
          // Each match meets the same cell, and so sees what the one before did to it.
          rows.join(table(run), width).mapValues(match -> change(match._1(), 1).copy());
      case COGROUP_WITH_ITSELF -> {
        JavaPairRDD<Object, Cell> kept = run.persist(rows);
        yield half(kept, 0)
            .cogroup(half(kept, 1), width)
            .flatMapValues(sides -> twoPasses(sides._1(), total(sides._2())));
      }
      case OUTER_JOIN_AND_SUBTRACT ->
          rows.subtractByKey(table(run).filter(row -> row._2() == 7), width)
              .fullOuterJoin(table(run), width)
              .mapValues(
                  match -> change(match._1().orElse(new Cell(0)).copy(), match._2().orElse(-1)));
      case SORT_AND_NUMBER ->
          run.readTwice(rows)
              .map(row -> row)
              .sortBy(ProgramRun::digest, choice % 2 == 0, width)
              .zipWithIndex()
              .mapToPair(row -> new Tuple2<>(row._1()._1(), change(row._1()._2(), row._2())));
      case SORT_REUSED_WITHIN_PARTITIONS ->
          run.reused(rows)
              .repartitionAndSortWithinPartitions(new ByNumber(width), new ByNumber(0))
              .mapPartitionsToPair(Step::addKeyBefore);
    };
  }

  /** Places and orders keys by their number. */
  private static final class ByNumber extends Partitioner implements Comparator<Object> {
    private static final long serialVersionUID = 1;

    private final int width;

    ByNumber(int width) {
      this.width = width;
    }

    @Override
    public int numPartitions() {
      return width;
    }

    @Override
    public int getPartition(Object key) {
      return numberOf(key) % width;
    }

    @Override
    public int compare(Object one, Object other) {
      return Integer.compare(numberOf(one), numberOf(other));
    }
  }

  private static JavaPairRDD<Object, Cell> count(
      JavaPairRDD<Object, Cell> rows, LongAccumulator counter) {
    return rows.filter(
        row -> {
          counter.add(digest(row));
          return true;
        });
  }

  private static JavaPairRDD<Object, Cell> count(
      JavaPairRDD<Object, Cell> rows, Broadcast<LongAccumulator> counter) {
    return rows.filter(
        row -> {
          counter.value().add(digest(row));
          return true;
        });
  }

  private static Cell change(Cell cell, long by) {
    cell.amount = 3 * cell.amount + by;
    cell.left[0]++;
    return cell;
  }

  private static Cell plain(Cell cell) {
    return new Cell(cell.digest());
  }

  private static Iterator<Cell> oneOrTwo(Cell cell) {
    return (cell.amount % 2 == 0 ? List.of(cell) : List.of(cell, plain(cell))).iterator();
  }

  private static JavaPairRDD<Object, Cell> half(JavaPairRDD<Object, Cell> kept, int which) {
    return kept.filter(row -> (digest(row) & 1) == which).mapValues(Cell::copy);
  }

  /** None, one or two small numbers for each of the first keys. */
  private static JavaPairRDD<Object, Integer> table(ProgramRun run) {
    List<Tuple2<Object, Integer>> pairs = new ArrayList<>();
    for (int number = 0; number < 1500; number++) {
      for (int copy = 0; copy < (number + 1) % 3; copy++) {
        pairs.add(new Tuple2<>(run.keys.key(number, copy), (number + copy) % 10));
      }
    }
    return run.sc.parallelizePairs(pairs, 2);
  }

  /** Adds into its first argument or its second. Only the amount is the same in any order. */
  private static JavaPairRDD<Object, Cell> sum(
      JavaPairRDD<Object, Cell> rows, int width, int choice) {
    boolean intoFirst = choice / 3 % 2 == 0;
    return rows.reduceByKey(
            (first, second) -> {
              Cell sum = intoFirst ? first : second;
              sum.amount = first.amount + second.amount;
              return sum;
            },
            width)
        .mapValues(cell -> new Cell(cell.amount));
  }

  /** Values of one class that tables keep unboxed, or that change their class now and then. */
  private static JavaPairRDD<Object, Cell> reduceScalars(
      JavaPairRDD<Object, Cell> rows, int width, int choice) {
    return rows.mapValues(cell -> scalar(choice, Math.floorMod(cell.digest(), 1000)))
        .reduceByKey((one, other) -> scalar(choice, one.intValue() + other.intValue()), width)
        .mapValues(sum -> new Cell(sum.longValue(), sum.toString()));
  }

  private static Number scalar(int choice, int number) {
    int kind = choice % 4 == 3 ? (number % 100 == 0 ? 2 : 0) : choice % 4;
    return new Number[] {number, (long) number, (double) number}[kind];
  }

  private static List<Cell> append(List<Cell> cells, Cell cell) {
    cells.add(cell);
    return cells;
  }

  private static List<Cell> appendAll(List<Cell> cells, List<Cell> more) {
    cells.addAll(more);
    return cells;
  }

  private static long total(Iterable<Cell> cells) {
    long total = 0;
    for (Cell cell : cells) {
      total += cell.digest();
    }
    return total;
  }

  private static Iterator<Cell> twoPasses(Iterable<Cell> group) {
    return twoPasses(group, 1);
  }

  /** Changes every cell, and then must meet the same objects, changed. */
  private static Iterator<Cell> twoPasses(Iterable<Cell> group, long by) {
    Set<Cell> met = ProgramRun.identitySet();
    group.forEach(cell -> met.add(change(cell, by)));
    long total = total(group);
    for (Cell cell : group) {
      change(cell, met.contains(cell) ? total : 0);
    }
    return group instanceof ArrayList ? group.iterator() : mixMethods(group.iterator());
  }

  /** All the records, taken by an action that looks ahead, takes more, and throws. */
  private static <T> Iterator<T> mixMethods(Iterator<T> records) {
    List<T> all = new ArrayList<>();
    while (records.hasNext()) {
      try {
        records.forEachRemaining(
            record -> {
              all.add(record);
              if (records.hasNext() && all.size() % 5 == 0) {
                all.add(records.next());
              } else if (all.size() % 97 == 0) {
                throw new ArithmeticException();
              }
            });
      } catch (ArithmeticException skipped) {
        // The record has been taken, and the loop goes on with the next.
      }
    }
    return all.iterator();
  }

  /** Adds to each cell the greatest smaller key of its partition, if they are in order. */
  private static Iterator<Tuple2<Object, Cell>> addKeyBefore(Iterator<Tuple2<Object, Cell>> rows) {
    List<Tuple2<Object, Cell>> all = new ArrayList<>();
    int before = -1;
    int latest = -1;
    while (rows.hasNext()) {
      Tuple2<Object, Cell> row = rows.next();
      if (numberOf(row._1()) != latest) {
        before = latest;
        latest = numberOf(row._1());
      }
      change(row._2(), before);
      all.add(row);
    }
    return all.iterator();
  }
}
