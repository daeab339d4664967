package bulti.integration.differential;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.PairFunction;
import org.apache.spark.storage.StorageLevel;
import org.apache.spark.util.LongAccumulator;
import scala.Tuple2;

/**
 * One run of a random program. A <i>tame</i> run is for Spark: where Spark is known to go wrong, it
 * takes a plainer way that has the same right answer.
 */
final class ProgramRun {
  private static final int ROWS = 4000;

  final JavaSparkContext sc;
  final boolean tame;

  /** The kind of the latest RDD's keys. */
  KeyKind keys = KeyKind.INTEGER;

  private final StorageLevel level;
  private final List<LongAccumulator> counters = new ArrayList<>();
  private final List<JavaPairRDD<?, ?>> persisted = new ArrayList<>();

  ProgramRun(JavaSparkContext sc, StorageLevel level, boolean tame) {
    this.sc = sc;
    this.level = level;
    this.tame = tame;
  }

  /** The cells of a slice share a few extras, and each notes how many its slice has. */
  JavaPairRDD<Object, Cell> input(int choice) {
    List<Object> extras = new ArrayList<>();
    for (int number = 0; number < 12; number++) {
      extras.add(Cell.extra(choice, number, tame));
    }
    List<Cell> cells = new ArrayList<>();
    for (int number = 0; number < ROWS; number++) {
      cells.add(new Cell(number, extras.get(number % extras.size())));
    }
    JavaPairRDD<Object, Cell> rows =
        sc.parallelize(cells, 2 + choice % 2)
            .mapPartitionsToPair(
                slice -> {
                  Set<Object> distinct = identitySet();
                  List<Tuple2<Object, Cell>> pairs = new ArrayList<>();
                  while (slice.hasNext()) {
                    Cell cell = slice.next();
                    if (cell.extra instanceof Set) {
                      distinct.add(cell.extra);
                    }
                    cell.amount += (long) ROWS * distinct.size();
                    pairs.add(new Tuple2<>(0, cell));
                  }
                  return pairs.iterator();
                });
    return rekey(rows, choice / 7);
  }

  /** New keys, few or many, of which one may take half of the rows. */
  JavaPairRDD<Object, Cell> rekey(JavaPairRDD<Object, Cell> rows, int choice) {
    KeyKind chosen = RandomProgram.pick(KeyKind.values(), choice);
    KeyKind kind = tame ? chosen.tamed() : chosen;
    keys = kind;
    int count = RandomProgram.pick(new Integer[] {40, 2000, 1 << 20}, choice / 10);
    boolean skewed = choice / 30 % 2 == 0;
    return rows.mapToPair(
        row -> {
          long mixed = Cell.mix(digest(row));
          int number = skewed && mixed < 0 ? 1 : Math.floorMod(mixed >> 8, count);
          return new Tuple2<>(kind.key(number, mixed >> 4), row._2());
        });
  }

  /** The same pairs, all in one key object and one cell. Only a shuffle or an action may follow. */
  JavaPairRDD<Object, Cell> reused(JavaPairRDD<Object, Cell> rows) {
    keys = KeyKind.COLLIDING;
    return rows.mapToPair(new Reusing(tame));
  }

  /** Persisted at this run's level. Its cells must not be changed: a cache hands out its own. */
  JavaPairRDD<Object, Cell> persist(JavaPairRDD<Object, Cell> rows) {
    JavaPairRDD<Object, Cell> kept = rows.mapValues(cell -> cell).persist(level);
    persisted.add(kept);
    return kept;
  }

  /** For an operation that reads its input twice, which Spark would count twice. */
  JavaPairRDD<Object, Cell> readTwice(JavaPairRDD<Object, Cell> rows) {
    return tame ? persist(rows).mapValues(Cell::copy) : rows;
  }

  LongAccumulator counter() {
    counters.add(sc.sc().longAccumulator());
    return counters.get(counters.size() - 1);
  }

  List<String> counts() {
    return counters.stream().map(counter -> counter.count() + ":" + counter.sum()).toList();
  }

  void unpersistAll() {
    persisted.forEach(rows -> rows.unpersist(false));
  }

  static long digest(Tuple2<Object, Cell> row) {
    return Cell.mix(31L * KeyKind.numberOf(row._1()) + row._2().digest());
  }

  static <T> Set<T> identitySet() {
    return Collections.newSetFromMap(new IdentityHashMap<>());
  }

  private static final class Reusing implements PairFunction<Tuple2<Object, Cell>, Object, Cell> {
    private static final long serialVersionUID = 1;

    private final boolean tame;
    private final KeyKind.Colliding key = new KeyKind.Colliding(0);
    private final Cell cell = new Cell(0);

    Reusing(boolean tame) {
      this.tame = tame;
    }

    /** The extra goes into the amount: a reused value with hooks of its own is not copied. */
    @Override
    public Tuple2<Object, Cell> call(Tuple2<Object, Cell> row) {
      key.number = KeyKind.numberOf(row._1());
      cell.become(new Cell(row._2().digest()));
      return tame
          ? new Tuple2<>(new KeyKind.Colliding(key.number), cell.copy())
          : new Tuple2<>(key, cell);
    }
  }
}
