package bulti.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.Serializable;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.Lz4Codec;
import org.apache.hadoop.io.compress.SnappyCodec;
import org.apache.spark.HashPartitioner;
import org.apache.spark.SparkException;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.util.LongAccumulator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Where Bulti differs from Spark on purpose, as far as one machine without YARN can show it. */
class DifferencesTest extends LocalJobs {
  @TempDir Path folder;

  @SuppressWarnings("ArrayRecordComponent")
  record Card(Awkward.Colour colour, byte[] mark) implements Serializable {}

  /** Its hash is its address, so it differs between JVMs. */
  static final class Unstable implements Serializable {
    private final Awkward.Colour colour;

    Unstable(Awkward.Colour colour) {
      this.colour = colour;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Unstable that && colour == that.colour;
    }

    @Override
    public int hashCode() {
      return colour.name().hashCode() + (int) ProcessHandle.current().pid();
    }
  }

  @Test
  void enumsHashByNameAndArraysByContentAndAnUnstableHashFailsTheJob() {
    restart("local-cluster[2,1,512]");
    JavaRDD<Awkward.Colour> colours =
        numbers(60, 4).map(n -> List.of(Awkward.Colour.values()).get(n % 3));
    List<Function<Awkward.Colour, Object>> keys =
        List.of(
            colour -> colour,
            colour -> new String[] {colour.name()},
            colour -> pair(colour, new int[] {1}),
            colour -> List.of(colour, new long[0]),
            colour -> new Card(colour, new byte[] {2}));

    for (Function<Awkward.Colour, Object> key : keys) {
      assertThat(colours.groupBy(key, 7).map(group -> list(group._2()).size()).collect())
          .containsExactly(20, 20, 20);
    }
    assertThatThrownBy(() -> colours.groupBy(Unstable::new, 7).count())
        .isInstanceOf(SparkException.class)
        .hasMessageContaining(Unstable.class.getName());
    assertThatThrownBy(
            () -> colours.keyBy(Unstable::new).partitionBy(new HashPartitioner(7)).count())
        .isInstanceOf(SparkException.class)
        .hasMessageContaining(Unstable.class.getName());
  }

  @Test
  void arrayKeysMatchOnTheDriverToo() {
    JavaPairRDD<byte[], Integer> pairs = numbers(6, 3).keyBy(n -> new byte[] {(byte) (n % 2)});
    byte[] one = {1};

    assertThat(pairs.lookup(one)).containsExactly(1, 3, 5);
    assertThat(pairs.countByKey().get(one)).isEqualTo(3);
    assertThat(pairs.collectAsMap().get(one)).isEqualTo(5);
    assertThat(pairs.reduceByKeyLocally(Integer::sum).get(one)).isEqualTo(9);
    assertThat(pairs.sampleByKey(false, Map.of(new byte[] {0}, 0.0, one, 1.0)).values().collect())
        .containsExactly(1, 3, 5);
  }

  @Test
  void everyWritableIsItsOwnObjectAndCanBeShuffledAndCollected() {
    String path = folder.resolve("rows").toString();
    sc.parallelizePairs(List.of(pair("bee", 2), pair("ant", 1), pair("bee", 3)), 1)
        .saveAsSequenceFile(path);
    JavaPairRDD<Text, IntWritable> rows =
        sc.sequenceFile(path, Text.class, IntWritable.class).cache();

    assertThat(rows.collect()).hasToString("[(bee,2), (ant,1), (bee,3)]");
    assertThat(rows.groupByKey().sortByKey(true, 2).collect())
        .hasToString("[(ant,[1]), (bee,[2, 3])]");
  }

  @Test
  void withKryoRecordsAndImmutableCollectionsCanBeShuffled() {
    restart("local[2]", KRYO);
    List<Object> modern =
        List.of(
            new Awkward.Point(1, "p"),
            List.of(1, 2, 3),
            Map.of("a", Set.of(1)),
            Stream.of(1).toList());

    assertThat(sc.parallelize(modern, 1).repartition(1).collect()).isEqualTo(modern);
  }

  @Test
  void aRetriedPartitionCountsOnceInAnAccumulator() {
    restart("local[2,3]");
    LongAccumulator seen = sc.sc().longAccumulator();

    numbers(10, 2)
        .map(
            n -> {
              seen.add(1);
              return n == 9 ? 1 / TaskContext.get().attemptNumber() : n;
            })
        .repartition(2)
        .count();

    assertThat(seen.value()).isEqualTo(10);
  }

  @Test
  void aCheckpointIsComputedOnceAndHoldsWhatTheJobSaw() {
    sc.setCheckpointDir(folder.toString());
    LongAccumulator computed = sc.sc().longAccumulator();
    JavaRDD<UUID> ids =
        numbers(20, 2)
            .map(
                n -> {
                  computed.add(1);
                  return UUID.randomUUID();
                });
    ids.checkpoint();

    List<UUID> seen = ids.collect();

    assertThat(sc.<UUID>checkpointFile(ids.getCheckpointFile().get()).collect()).isEqualTo(seen);
    assertThat(ids.collect()).isEqualTo(seen);
    assertThat(computed.value()).isEqualTo(20);
  }

  @Test
  void aKeyLargerThanTheBudgetSpillsAndCanBeIteratedAgain() {
    restart("local[2]", TINY_BUDGET);
    AtomicLong spilled = watchSpills(sc);
    JavaPairRDD<String, byte[]> hot =
        numbers(4_000, 2).mapToPair(n -> pair("hot", new byte[1_000]));
    JavaPairRDD<String, Integer> few = sc.parallelizePairs(List.of(pair("hot", 1), pair("hot", 2)));

    assertThat(
            hot.groupByKey()
                .map(group -> list(group._2()).size() + list(group._2()).size())
                .collect())
        .containsExactly(8_000);
    assertThat(hot.join(few).count()).isEqualTo(8_000);
    assertThat(few.fullOuterJoin(hot).count()).isEqualTo(8_000);
    sc.stop();
    assertThat(spilled).hasPositiveValue();
  }

  @Test
  void zipWithIndexFailsRatherThanRepeatOrSkipAnIndex() {
    JavaRDD<Integer> growing =
        numbers(2, 2).flatMap(n -> range(1 + TaskContext.get().stageId()).iterator());
    JavaRDD<Integer> shrinking =
        numbers(2, 2).flatMap(n -> range(50 - TaskContext.get().stageId()).iterator());

    for (JavaRDD<Integer> changing : List.of(growing, shrinking)) {
      assertThatThrownBy(changing.zipWithIndex()::count)
          .isInstanceOf(SparkException.class)
          .hasMessageContaining("not deterministic");
      assertThatThrownBy(() -> changing.zipWithIndex().take(99))
          .hasMessageContaining("not deterministic");
    }
  }

  @Test
  void thousandsOfChainedOperatorsNeedNoLargerStack() {
    JavaRDD<Integer> chain = numbers(1, 1);
    for (int link = 0; link < 2_000; link++) {
      chain = chain.map(n -> n + 1).mapPartitions(all -> all).union(sc.emptyRDD());
    }

    assertThat(chain.collect()).containsExactly(2_000);
    assertThat(chain.first()).isEqualTo(2_000);
    assertThat(chain.toDebugString()).hasLineCount(8_001);
  }

  @Test
  void aCutOffCompressedFileFailsTheJobByName() throws IOException {
    for (Class<? extends CompressionCodec> codec : List.of(SnappyCodec.class, Lz4Codec.class)) {
      Path saved = folder.resolve(codec.getSimpleName());
      numbers(100_000, 1).saveAsTextFile(saved.toString(), codec);
      Path whole = saved.toFile().listFiles((parent, name) -> name.startsWith("part-"))[0].toPath();
      byte[] bytes = Files.readAllBytes(whole);
      Path cut =
          Files.write(
              folder.resolve("cut-" + whole.getFileName()),
              Arrays.copyOf(bytes, bytes.length * 3 / 5));

      assertThatThrownBy(() -> sc.textFile(cut.toString()).count())
          .isInstanceOf(SparkException.class)
          .hasMessageContaining(cut.getFileName().toString());
    }
  }

  @Test
  void bytesThatAreNotUtf8FailTheJobAndNameTheWayOn() throws IOException {
    String path =
        Files.writeString(
                folder.resolve("names.txt"), "Smith\nÄrger\n", StandardCharsets.ISO_8859_1)
            .toString();

    assertThatThrownBy(() -> sc.textFile(path).collect())
        .hasMessageContainingAll("names.txt", "byte 6", "spark.bulti.text.encoding");
    restart("local[2]", "spark.bulti.text.encoding=ISO-8859-1");
    assertThat(sc.textFile(path).collect()).containsExactly("Smith", "Ärger");
    restart("local[2]", "spark.bulti.text.malformed=replace");
    assertThat(sc.textFile(path).collect()).containsExactly("Smith", "\ufffdrger");
  }
}
