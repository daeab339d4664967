package bulti.integration.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import bulti.core.plan.Sink;
import bulti.core.settings.Settings;
import bulti.integration.harness.SharedCluster;
import bulti.io.HadoopSetup;
import bulti.io.Sinks;
import bulti.io.Sources;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.compress.BZip2Codec;
import org.apache.hadoop.mapred.FileAlreadyExistsException;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.TextInputFormat;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;
import org.apache.spark.SparkException;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import scala.Tuple2;
import scala.jdk.javaapi.CollectionConverters;

/** Files on a real HDFS, read and written by a context in this process. */
class HdfsFilesTest {
  private static final int BLOCK_BYTES = 1 << 20;

  private static FileSystem hdfs;
  private static JavaSparkContext sc;

  private String home;

  @BeforeAll
  static void connect() throws IOException {
    hdfs = SharedCluster.get().fileSystem();
    sc = new JavaSparkContext("local[2]", "files");
  }

  @AfterAll
  static void stop() {
    sc.close();
  }

  @BeforeEach
  void chooseFolder() {
    home = hdfs.getUri() + "/files/" + UUID.randomUUID();
  }

  @Test
  void eachBlockIsAPartitionThatPrefersItsHosts() throws IOException {
    List<String> lines = IntStream.range(0, 300_000).mapToObj(number -> "línea " + number).toList();
    Path file = new Path(home, "año 2026.txt");
    try (OutputStream out = hdfs.create(file, false, 4096, (short) 1, BLOCK_BYTES)) {
      out.write(String.join("\r\n", lines).getBytes(StandardCharsets.UTF_8));
    }
    JobConf job = new JobConf(hdfs.getConf());
    FileInputFormat.setInputPaths(job, file);
    TextInputFormat format = new TextInputFormat();
    format.configure(job);
    List<String> expected = new ArrayList<>();
    for (InputSplit split : format.getSplits(job, 1)) {
      expected.add(split + " " + List.of(split.getLocations()));
    }

    assertThat(expected).hasSizeGreaterThan(3);
    for (String path : List.of(home, home + "/*.txt", file.toString())) {
      assertThat(Sources.text(setup("reader"), path, 1).splits())
          .map(split -> split + " " + split.hosts())
          .isEqualTo(expected);
    }
    assertThat(sc.textFile(home).collect()).isEqualTo(lines);
  }

  @Test
  void tableIsSplitNearItsBlocksAndMayReplaceItself() throws IOException {
    SparkSession spark = SparkSession.builder().getOrCreate().newSession();
    spark.conf().set("spark.sql.files.maxPartitionBytes", "20k");
    spark.range(0, 20_000, 1, 1).write().option("parquet.block.size", 10_000).parquet(home);
    Dataset<Row> table = spark.read().parquet(home);
    RDD<Row> rows = table.rdd();
    Path part = hdfs.globStatus(new Path(home, "part-*"))[0].getPath();

    assertThat(rows.partitions())
        .hasSizeGreaterThan(3)
        .allSatisfy(
            partition ->
                assertThat(CollectionConverters.asJava(rows.preferredLocations(partition)))
                    .containsExactlyInAnyOrder(
                        hdfs.getFileBlockLocations(part, 0, 1)[0].getHosts()));
    table.selectExpr("id", "id % 2 as k").write().mode("overwrite").partitionBy("k").parquet(home);
    assertThat(spark.read().parquet(home).filter("k = 1").selectExpr("sum(id)").first().getLong(0))
        .isEqualTo(100_000_000);
  }

  @Test
  void everyFormatIsSavedAndReadBack() throws IOException {
    JavaRDD<String> words = sc.parallelize(List.of("ant", "bee", "cat"), 2);
    JavaPairRDD<String, Integer> pairs = words.mapToPair(word -> new Tuple2<>(word, 3));
    words.saveAsTextFile(home + "/text", BZip2Codec.class);
    words.saveAsObjectFile(home + "/objects");
    pairs.saveAsNewAPIHadoopFile(home + "/new", Text.class, Text.class, TextOutputFormat.class);
    sc.setCheckpointDir(home + "/checkpoints");
    words.checkpoint();
    words.count();

    assertThat(names("text")).containsExactly("_SUCCESS", "part-00000.bz2", "part-00001.bz2");
    assertThat(names("new")).containsExactly("_SUCCESS", "part-r-00000", "part-r-00001");
    assertThat(sc.textFile(home + "/text").collect()).containsExactly("ant", "bee", "cat");
    assertThat(sc.objectFile(home + "/objects").collect()).containsExactly("ant", "bee", "cat");
    assertThat(sc.wholeTextFiles(home + "/new").values().collect())
        .containsExactlyInAnyOrder("ant\t3\n", "bee\t3\ncat\t3\n");
    assertThat(words.isCheckpointed()).isTrue();
    assertThat(words.collect()).containsExactly("ant", "bee", "cat");
  }

  @Test
  void aFailedJobLeavesNoFolder() throws IOException {
    JavaRDD<Integer> failing = sc.parallelize(List.of(2, 1, 0), 3).map(number -> 1 / number);

    assertThatThrownBy(() -> failing.saveAsTextFile(home + "/text"))
        .isInstanceOf(SparkException.class);
    assertThat(names("")).isEmpty();
  }

  @Test
  void ofSavesThatRaceForAFolderOneGetsIt() throws Exception {
    ExecutorService threads = Executors.newCachedThreadPool();
    for (int round = 0; round < 5; round++) {
      CyclicBarrier start = new CyclicBarrier(4);
      List<Callable<Boolean>> rivals = new ArrayList<>();
      for (int rival = 0; rival < 4; rival++) {
        Sink sink = Sinks.text(setup("application_1_" + rival), home + "/" + round, null);
        rivals.add(
            () -> {
              start.await();
              try {
                sink.open();
                return true;
              } catch (FileAlreadyExistsException e) {
                return false;
              }
            });
      }
      List<Boolean> won = new ArrayList<>();
      for (Future<Boolean> rival : threads.invokeAll(rivals)) {
        won.add(rival.get());
      }
      assertThat(won).containsOnlyOnce(true);
    }
    threads.shutdown();
  }

  @Test
  void aLaterAttemptTakesOverAndTheEarlierCannotDeclareSuccess() throws IOException {
    Sink earlier = Sinks.text(setup("application_1_1"), home + "/out", null);
    Sink later = Sinks.text(setup("application_1_1"), home + "/out", null);
    earlier.open();
    later.open();

    assertThatThrownBy(() -> earlier.commit(List.of())).isInstanceOf(IOException.class);
    earlier.abort();
    assertThat(names("out")).containsExactly("_temporary");
    later.commit(List.of());
    assertThat(names("out")).containsExactly("_SUCCESS");
  }

  private static HadoopSetup setup(String application) {
    return new HadoopSetup(new Settings(Map.of("spark.app.id", application)));
  }

  private List<String> names(String folder) throws IOException {
    return Stream.of(hdfs.listStatus(new Path(home + "/" + folder)))
        .map(entry -> entry.getPath().getName())
        .toList();
  }
}
