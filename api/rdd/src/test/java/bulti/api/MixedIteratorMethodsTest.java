package bulti.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.TextInputFormat;
import org.apache.spark.api.java.JavaHadoopRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.storage.StorageLevel;
import org.apache.spark.util.CollectionAccumulator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import scala.Tuple2;

/** An iterator gives each record once and in order, however the user's code calls its methods. */
class MixedIteratorMethodsTest extends LocalJobs {
  private static final int COUNT = 600;

  @TempDir Path folder;

  /** Drains with an action that peeks, takes, drains and throws, and goes on after each throw. */
  private static <T> List<T> mixed(Iterator<T> records) {
    List<T> seen = new ArrayList<>();
    Random random = new Random(7);
    Consumer<T> action =
        record -> {
          seen.add(record);
          int choice = random.nextInt(6);
          if (choice < 3 && records.hasNext() && choice > 0) {
            seen.add(records.next());
          } else if (choice == 3) {
            throw new IllegalStateException();
          } else if (seen.size() > COUNT - 20) {
            records.forEachRemaining(seen::add);
          }
        };
    while (true) {
      try {
        records.forEachRemaining(action);
        return seen;
      } catch (IllegalStateException e) {
        assertThat(seen).hasSizeLessThan(2 * COUNT);
      }
    }
  }

  private String lines() throws IOException {
    List<String> lines = range(COUNT).stream().map(String::valueOf).toList();
    return Files.write(folder.resolve("in"), lines).toString();
  }

  @Test
  void aPartitionIsTheSameWhateverMadeIt() throws IOException {
    JavaRDD<Integer> plain = numbers(COUNT, 1);
    JavaRDD<Integer> thirds = numbers(COUNT / 3, 1);
    Map<String, JavaRDD<?>> inputs = new LinkedHashMap<>();
    inputs.put("parallelize", plain);
    inputs.put("textFile", sc.textFile(lines(), 1));
    inputs.put("filter", numbers(2 * COUNT, 1).filter(n -> n % 2 == 0));
    inputs.put("flatMap", thirds.flatMap(n -> List.of(n, -n, n + COUNT).iterator()));
    inputs.put("cache", numbers(COUNT, 1).cache());
    inputs.put("serialized", numbers(COUNT, 1).persist(StorageLevel.MEMORY_ONLY_SER()));
    inputs.put("repartition", plain.repartition(1));
    inputs.put("sort", plain.sortBy(n -> -n, true, 1));
    inputs.put("coalesce", numbers(COUNT, 7).coalesce(1));
    inputs.put("cartesian", thirds.cartesian(numbers(3, 1)).map(Tuple2::toString));
    inputs.put("sample", plain.sample(true, 1, 5));
    inputs.put("zipWithIndex", numbers(COUNT, 2).zipWithIndex().map(Tuple2::toString));
    inputs.put("join", thirds.keyBy(n -> n).join(plain.keyBy(n -> n / 3)).values());
    inputs.put("own", plain.mapPartitions(numbers -> list(() -> numbers).iterator()));

    inputs.forEach(MixedIteratorMethodsTest::requireSameWhenMixed);
  }

  private static <T> void requireSameWhenMixed(String name, JavaRDD<T> input) {
    assertThat(input.mapPartitions(records -> mixed(records).iterator()).collect())
        .as(name)
        .isEqualTo(input.collect());
  }

  @Test
  @SuppressWarnings("unchecked")
  void everyFunctionOnPartitionsMayMix() throws IOException {
    JavaRDD<Integer> input = sc.textFile(lines(), 1).map(Integer::valueOf);
    CollectionAccumulator<List<Integer>> seen = sc.sc().collectionAccumulator();
    var withSplits =
        (JavaHadoopRDD<LongWritable, Text>)
            sc.hadoopFile(lines(), TextInputFormat.class, LongWritable.class, Text.class, 1);

    input.foreachPartition(records -> seen.add(mixed(records)));
    seen.add(input.mapPartitionsWithIndex((n, all) -> mixed(all).iterator(), false).collect());
    seen.add(input.zipPartitions(input, (left, right) -> mixed(left).iterator()).collect());
    seen.add(input.zipPartitions(input, (left, right) -> mixed(right).iterator()).collect());

    assertThat(seen.value()).hasSize(4).containsOnly(range(COUNT));
    assertThat(
            withSplits
                .mapPartitionsWithInputSplit((split, all) -> mixed(all).iterator(), false)
                .count())
        .isEqualTo(COUNT);
  }

  @Test
  void aGroupOnDiskMayBeMixed() {
    restart("local[2]", TINY_BUDGET);

    List<Boolean> same =
        numbers(100_000, 2)
            .groupBy(n -> 0)
            .map(
                group -> {
                  List<Integer> seen = new ArrayList<>();
                  Iterator<Integer> values = group._2().iterator();
                  values.forEachRemaining(
                      value -> {
                        seen.add(value);
                        if (values.hasNext() && value % 3 == 0) {
                          seen.add(values.next());
                        }
                      });
                  return seen.equals(range(100_000));
                })
            .collect();

    assertThat(same).containsExactly(true);
  }

  @Test
  void aReaderThatSkipsBadRowsGetsAllOthersWithTheirNumbers() {
    JavaRDD<Integer> parsed = numbers(6, 2).map(n -> 6 / (n % 3 - 1));

    List<Long> indexes =
        parsed
            .zipWithIndex()
            .values()
            .mapPartitions(
                rows -> {
                  List<Long> good = new ArrayList<>();
                  while (rows.hasNext()) {
                    try {
                      rows.forEachRemaining(good::add);
                    } catch (ArithmeticException e) {
                      good.add(-1L);
                    }
                  }
                  return good.iterator();
                })
            .collect();

    assertThat(indexes).containsExactly(0L, -1L, 2L, 3L, -1L, 5L);
  }

  /** Inherits, as decorators do, a {@code forEachRemaining} that goes around its {@code next}. */
  private record Doubling(Iterator<Integer> numbers) implements Iterator<Integer> {
    @Override
    public boolean hasNext() {
      return numbers.hasNext();
    }

    @Override
    public Integer next() {
      return 2 * numbers.next();
    }

    @Override
    public void forEachRemaining(Consumer<? super Integer> action) {
      numbers.forEachRemaining(action);
    }
  }

  @Test
  void aUsersIteratorIsReadByNextAlone() {
    JavaRDD<Integer> doubled = numbers(3, 1).mapPartitions(Doubling::new);

    assertThat(doubled.collect()).isEqualTo(doubled.take(3)).containsExactly(0, 2, 4);
  }
}
