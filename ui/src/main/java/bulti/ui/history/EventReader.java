package bulti.ui.history;

import bulti.core.message.BlockId;
import bulti.core.message.BlockStatus;
import bulti.core.message.ExecutorAddress;
import bulti.core.plan.CallSite;
import bulti.core.plan.Storage;
import bulti.core.settings.Settings;
import bulti.driver.event.Event;
import bulti.driver.event.PlanNodeInfo;
import bulti.driver.event.StageInfo;
import bulti.driver.event.TaskInfo;
import bulti.driver.supply.ExecutorPool.ExecutorInfo;
import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.util.LineReader;
import org.jspecify.annotations.Nullable;

/** Turns a log back into the events that it was written from. */
public final class EventReader {
  /** A longer line is cut, and so counts as damaged. */
  private static final int LONGEST_LINE = 64 << 20;

  private static final Pattern BLOCK = Pattern.compile("rdd_([0-9]{1,9})_([0-9]{1,9})");

  private final Consumer<Event> listener;
  private final Map<String, Long> executorMemory = new HashMap<>();
  private Settings settings = Settings.DEFAULTS;
  private long time;

  public EventReader(Consumer<Event> listener) {
    this.listener = listener;
  }

  /** Returns how many lines could not be read, as the last of a killed driver's may not. */
  public long replay(InputStream log) throws IOException {
    ObjectMapper json = new ObjectMapper();
    LineReader lines = new LineReader(log);
    Text line = new Text();
    long skipped = 0;
    while (lines.readLine(line, LONGEST_LINE) > 0) {
      try {
        Event event = eventOf(json.readTree(line.getBytes(), 0, line.getLength()));
        if (event != null) {
          time = Math.max(time, event.time());
          listener.accept(event);
        }
      } catch (JacksonException | CharConversionException | IllegalArgumentException damaged) {
        skipped++;
      }
    }
    return skipped;
  }

  private @Nullable Event eventOf(JsonNode line) {
    long timestamp = line.path("Timestamp").asLong(time);
    return switch (line.required("Event").asText().replace("SparkListener", "")) {
      case "EnvironmentUpdate" -> {
        settings = new Settings(strings(line.path("Spark Properties")));
        yield null;
      }
      case "BlockManagerAdded" -> {
        executorMemory.put(
            line.at("/Block Manager ID/Executor ID").asText(),
            line.path("Maximum Memory").asLong());
        yield null;
      }
      case "ApplicationStart" ->
          new Event.ApplicationStarted(
              timestamp,
              line.path("App ID").asText(),
              line.path("App Attempt ID").textValue(),
              line.path("App Name").asText(),
              line.path("User").asText(),
              settings,
              List.of());
      case "ApplicationEnd" -> new Event.ApplicationEnded(timestamp, line.path("ExitCode").asInt());
      case "ExecutorAdded" -> new Event.ExecutorAdded(timestamp, executor(line));
      case "ExecutorRemoved" ->
          new Event.ExecutorRemoved(
              timestamp, line.path("Executor ID").asText(), line.path("Removed Reason").asText());
      case "JobStart" -> jobStart(line);
      case "JobEnd" -> jobEnd(line);
      case "StageSubmitted" -> stageStart(line);
      case "StageCompleted" -> stageEnd(line.required("Stage Info"));
      case "TaskStart" -> {
        TaskInfo task = TaskJson.readInfo(line);
        yield new Event.TaskStarted(task.launchTime(), task);
      }
      case "TaskEnd" -> TaskJson.readEnd(line);
      case TaskJson.SAMPLE -> TaskJson.readSample(line);
      case "BlockUpdated" -> block(line.required("Block Updated Info"));
      case "UnpersistRDD" -> new Event.DatasetUnpersisted(time, line.path("RDD ID").asInt());
      default -> null;
    };
  }

  private ExecutorInfo executor(JsonNode line) {
    String id = line.path("Executor ID").asText();
    JsonNode info = line.required("Executor Info");
    return new ExecutorInfo(
        new ExecutorAddress(id, info.path("Host").asText(), 0, List.of()),
        info.path("Total Cores").asInt(),
        Objects.requireNonNullElse(executorMemory.remove(id), 0L),
        strings(info.path("Log Urls")));
  }

  private static Event jobStart(JsonNode line) {
    List<StageInfo> stages =
        Stream.concat(
                line.path("Stage Infos").valueStream(),
                line.path("Bulti Reused Stages").valueStream())
            .map(EventReader::stage)
            .toList();
    String last =
        stages.stream()
            .max(Comparator.comparingInt(StageInfo::id))
            .map(stage -> stage.site().toString())
            .orElse("");
    return new Event.JobStarted(
        line.path("Submission Time").asLong(),
        line.required("Job ID").asInt(),
        site(line.path("Bulti Call Site").asText(last)),
        stages,
        strings(line.path("Properties")));
  }

  private static Event jobEnd(JsonNode line) {
    JsonNode result = line.required("Job Result");
    boolean succeeded = result.path("Result").asText().equals("JobSucceeded");
    return new Event.JobEnded(
        line.path("Completion Time").asLong(),
        line.required("Job ID").asInt(),
        succeeded ? null : result.at("/Exception/Message").asText(),
        line.path("Bulti Cancelled").asBoolean());
  }

  private Event stageStart(JsonNode line) {
    JsonNode info = line.required("Stage Info");
    StageInfo stage = stage(info);
    return new Event.StageSubmitted(
        info.path("Submission Time").asLong(time),
        stage,
        info.path("Stage Attempt ID").asInt(),
        stage.tasks(),
        -1,
        strings(line.path("Properties")));
  }

  private Event stageEnd(JsonNode info) {
    return new Event.StageEnded(
        info.path("Completion Time").asLong(time),
        stage(info),
        info.path("Stage Attempt ID").asInt(),
        info.path("Failure Reason").textValue(),
        TaskJson.readAccumulators(info, "Value"));
  }

  private static StageInfo stage(JsonNode info) {
    return new StageInfo(
        natural(info, "Stage ID"),
        site(info.path("Stage Name").asText()),
        natural(info, "Number of Tasks"),
        info.path("Bulti Writes Shuffle").asBoolean(),
        numbers(info.path("Parent IDs")),
        info.path("RDD Info").valueStream().map(EventReader::dataset).toList());
  }

  private static PlanNodeInfo dataset(JsonNode info) {
    CallSite site = site(info.path("Callsite").asText());
    String name = info.path("Name").asText();
    JsonNode level = info.path("Storage Level");
    return new PlanNodeInfo(
        natural(info, "RDD ID"),
        site,
        name.equals(site.operation()) ? null : name,
        new Storage(
            level.path("Use Disk").asBoolean(),
            level.path("Use Memory").asBoolean(),
            level.path("Use Off Heap").asBoolean(),
            level.path("Deserialized").asBoolean(),
            level.path("Replication").asInt(1)),
        natural(info, "Number of Partitions"),
        numbers(info.path("Parent IDs")));
  }

  private @Nullable Event block(JsonNode info) {
    Matcher id = BLOCK.matcher(info.path("Block ID").asText());
    if (!id.matches()) {
      return null;
    }
    long memory = info.path("Memory Size").asLong();
    long disk = info.path("Disk Size").asLong();
    String state = info.path("Bulti State").asText(memory + disk > 0 ? "STORED" : "REMOVED");
    BlockId block = new BlockId(Integer.parseInt(id.group(1)), Integer.parseInt(id.group(2)));
    return new Event.BlockUpdated(
        time,
        info.at("/Block Manager ID/Executor ID").asText(),
        new BlockStatus(block, BlockStatus.State.valueOf(state), memory, disk));
  }

  private static CallSite site(String text) {
    int at = text.lastIndexOf(" at ");
    return at < 0
        ? new CallSite(text, "")
        : new CallSite(text.substring(0, at), text.substring(at + 4));
  }

  private static int natural(JsonNode object, String field) {
    int value = object.required(field).asInt();
    if (value < 0) {
      throw new IllegalArgumentException(field + " is negative.");
    }
    return value;
  }

  private static List<Integer> numbers(JsonNode array) {
    return array.valueStream().map(JsonNode::asInt).toList();
  }

  private static Map<String, String> strings(JsonNode object) {
    Map<String, String> values = new HashMap<>();
    object.forEachEntry((key, value) -> values.put(key, value.asText()));
    return values;
  }
}
