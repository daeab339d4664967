package bulti.ui;

import static org.assertj.core.api.Assertions.assertThat;

import bulti.ui.finding.Finding;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;

/** A real application, seen through its web port. */
final class Watched implements AutoCloseable {
  final JavaSparkContext context;
  private int marks;

  record Answer(int status, String body) {}

  Watched(String master, String... settings) {
    SparkConf conf = new SparkConf(false).setMaster(master).setAppName("watched");
    conf.set("spark.ui.port", "0").set("spark.bulti.summary", "false");
    for (int index = 0; index < settings.length; index += 2) {
      conf.set(settings[index], settings[index + 1]);
    }
    context = new JavaSparkContext(conf);
  }

  JavaRDD<Integer> numbers(int count, int partitions) {
    return context.parallelize(IntStream.range(0, count).boxed().toList(), partitions);
  }

  Answer request(String path) throws IOException {
    HttpURLConnection connection =
        (HttpURLConnection)
            URI.create(context.sc().uiWebUrl().get() + "/" + path).toURL().openConnection();
    int status = connection.getResponseCode();
    try (InputStream in =
        status < 400 ? connection.getInputStream() : connection.getErrorStream()) {
      return new Answer(status, new String(in.readAllBytes(), StandardCharsets.UTF_8));
    }
  }

  String get(String path) throws IOException {
    Answer answer = request(path);
    assertThat(answer.status()).as(path + ": " + answer.body()).isEqualTo(200);
    return answer.body();
  }

  String restPath(String resource) {
    return "api/v1/applications/" + context.sc().applicationId() + "/" + resource;
  }

  JsonNode rest(String resource) throws IOException {
    return new ObjectMapper().readTree(get(restPath(resource)));
  }

  /** Events arrive in order, so all earlier ones are in once one more small job shows as ended. */
  void catchUp() throws Exception {
    String mark = "mark " + marks++;
    context.setJobDescription(mark);
    numbers(1, context.defaultParallelism()).count();
    context.setJobDescription(null);
    while (!get(restPath("jobs?status=succeeded")).contains('"' + mark + '"')) {
      Thread.sleep(10);
    }
  }

  /** The findings on the first page, as plain text. */
  List<String> findings(Finding.Kind kind) throws Exception {
    return findings(kind, "");
  }

  /** Those of the job that the action ends with. */
  List<String> findingsOf(Finding.Kind kind, Runnable action) throws Exception {
    String group = "group " + marks++;
    context.setJobGroup(group, group);
    action.run();
    context.clearJobGroup();
    int job = IntStream.of(context.statusTracker().getJobIdsForGroup(group)).max().orElseThrow();
    return findings(kind, "jobs/" + job);
  }

  private List<String> findings(Finding.Kind kind, String page) throws Exception {
    catchUp();
    return Pattern.compile("<article.*?</article>")
        .matcher(get(page))
        .results()
        .map(found -> found.group().replaceAll("<[^>]*>", " ").replaceAll(" +", " ").strip())
        .filter(text -> text.startsWith(kind.title()))
        .toList();
  }

  @Override
  public void close() {
    context.stop();
  }
}
