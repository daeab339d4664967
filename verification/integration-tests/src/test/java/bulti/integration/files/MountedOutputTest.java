package bulti.integration.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import bulti.core.plan.Sink;
import bulti.core.settings.Settings;
import bulti.integration.harness.SharedCluster;
import bulti.io.HadoopSetup;
import bulti.io.Sinks;
import bulti.io.store.HadoopStore;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.hdfs.protocol.SystemErasureCodingPolicies;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.FileAlreadyExistsException;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkException;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;
import scala.Tuple2;

/** Output on a real HDFS, reached directly and through a ViewFs mount. */
@ParameterizedClass
@ValueSource(strings = {"hdfs", "viewfs"})
class MountedOutputTest {
  private final String scheme;
  private final Map<String, String> settings = new HashMap<>();
  private FileSystem hdfs;
  private Path real;
  private String out;

  MountedOutputTest(String scheme) {
    this.scheme = scheme;
  }

  @BeforeEach
  void mount() throws IOException {
    hdfs = SharedCluster.get().fileSystem();
    String table = "table-" + UUID.randomUUID();
    Path home = new Path(hdfs.getUri() + "/mounted/" + table);
    hdfs.mkdirs(home);
    real = new Path(home, "out");
    out = scheme.equals("hdfs") ? real.toString() : "viewfs://" + table + "/data/out";
    settings.put("spark.hadoop.fs.viewfs.mounttable." + table + ".link./data", home.toString());
  }

  @Test
  void aRerunReplacesTheEarlierPartsAndAFailedOneKeepsThem() throws IOException {
    settings.put("spark.hadoop.validateOutputSpecs", "false");
    try (JavaSparkContext sc = start()) {
      sc.parallelize(List.of(1, 2, 3), 3).saveAsTextFile(out);
      sc.parallelize(List.of(4, 5), 2).saveAsTextFile(out);
      assertThatThrownBy(() -> sc.parallelize(List.of(1, 0), 2).map(n -> 1 / n).saveAsTextFile(out))
          .isInstanceOf(SparkException.class);

      assertThat(names()).containsExactly("_SUCCESS", "part-00000", "part-00001");
      assertThat(sc.textFile(out).collect()).containsExactly("4", "5");
    }
  }

  @Test
  void aFormatsSaveIsPublishedOnceAndThenRefused() throws IOException {
    try (JavaSparkContext sc = start()) {
      Runnable save =
          () ->
              sc.parallelizePairs(List.of(new Tuple2<>("a", 1), new Tuple2<>("b", 2)), 2)
                  .saveAsNewAPIHadoopFile(out, Text.class, Text.class, TextOutputFormat.class);
      save.run();

      assertThatThrownBy(save::run).isInstanceOf(FileAlreadyExistsException.class);
      assertThat(names()).containsExactly("_SUCCESS", "part-r-00000", "part-r-00001");
    }
  }

  @Test
  void aFailedJobLeavesNoFolder() throws IOException {
    try (JavaSparkContext sc = start()) {
      assertThatThrownBy(() -> sc.parallelize(List.of(1, 0), 2).map(n -> 1 / n).saveAsTextFile(out))
          .isInstanceOf(SparkException.class);
    }
    assertThat(hdfs.exists(real)).isFalse();
  }

  @Test
  void aSupersededDriverCannotDeclareSuccessAndARivalIsRefused() throws IOException {
    Sink earlier = open("application_1_1");
    Sink later = open("application_1_1");

    assertThatThrownBy(() -> open("application_1_2"))
        .isInstanceOf(FileAlreadyExistsException.class);
    assertThatThrownBy(() -> earlier.commit(List.of())).isInstanceOf(IOException.class);
    earlier.abort();
    assertThat(names()).containsExactly("_temporary");
    later.commit(List.of());
    assertThat(names()).containsExactly("_SUCCESS");
  }

  @Test
  void aLateAttemptCannotBringAFailedSavesFolderBack() throws IOException {
    open("application_1_1").abort();
    HadoopStore store = new HadoopStore(setup("application_1_1").configuration());

    assertThatThrownBy(() -> store.create(out + "/_temporary/mark/7.part-00000").close())
        .isInstanceOf(FileNotFoundException.class);
    assertThat(hdfs.exists(real)).isFalse();
  }

  /** A striped file takes no notice of a flush, so a killed driver would leave an empty log. */
  @Test
  void anEventLogInAnErasureCodedFolderIsReplicated() throws IOException {
    DistributedFileSystem dfs = (DistributedFileSystem) hdfs;
    String policy =
        SystemErasureCodingPolicies.getByID(SystemErasureCodingPolicies.XOR_2_1_POLICY_ID)
            .getName();
    dfs.enableErasureCodingPolicy(policy);
    dfs.mkdirs(real);
    dfs.setErasureCodingPolicy(real, policy);
    settings.putAll(Map.of("spark.eventLog.enabled", "true", "spark.eventLog.dir", out));
    try (JavaSparkContext sc = start()) {
      sc.parallelize(List.of(1, 2), 2).saveAsTextFile(out + "/rows");
      assertThat(sc.textFile(out + "/rows").collect()).containsExactly("1", "2");
    }

    assertThat(hdfs.getFileStatus(new Path(real, "rows/part-00000")).isErasureCoded()).isTrue();
    assertThat(hdfs.listStatus(real, path -> !path.getName().equals("rows")))
        .singleElement()
        .matches(log -> log.getLen() > 0 && !log.isErasureCoded());
  }

  private JavaSparkContext start() {
    SparkConf conf = new SparkConf(false).set("spark.ui.enabled", "false");
    settings.forEach(conf::set);
    return new JavaSparkContext("local[2]", "mounted", conf);
  }

  private HadoopSetup setup(String application) {
    Map<String, String> all = new HashMap<>(settings);
    all.put("spark.app.id", application);
    return new HadoopSetup(new Settings(all));
  }

  private Sink open(String application) throws IOException {
    Sink sink = Sinks.text(setup(application), out, null);
    sink.open();
    return sink;
  }

  private List<String> names() throws IOException {
    return Stream.of(hdfs.listStatus(real)).map(entry -> entry.getPath().getName()).toList();
  }
}
