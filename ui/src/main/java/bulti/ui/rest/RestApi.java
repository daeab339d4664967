package bulti.ui.rest;

import bulti.core.message.ThreadStack;
import bulti.core.settings.Units;
import bulti.driver.status.ApplicationStatus;
import bulti.driver.status.ExecutorStatus;
import bulti.driver.status.Metric;
import bulti.driver.status.StageStatus;
import bulti.driver.status.TaskStatus;
import bulti.ui.text.Platform;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Answers one request. The caller holds the status's lock. */
public final class RestApi {
  /** A longer list of tasks is read in several requests. */
  private static final int MOST_TASKS = 10_000;

  private static final List<Double> USUAL_QUANTILES = List.of(0.05, 0.25, 0.5, 0.75, 0.95);

  private final ApplicationStatus status;
  private final Map<String, List<String>> query;

  private final List<ThreadStack> threads;

  /** {@code threads} is the dump that the request asks for, if it does. */
  public RestApi(
      ApplicationStatus status, Map<String, List<String>> query, List<ThreadStack> threads) {
    this.threads = threads;
    this.status = status;
    this.query = query;
  }

  /**
   * The JSON at a path below {@code api/v1}.
   *
   * @throws RestException if there is none, or a parameter is malformed
   */
  public String answer(String path) {
    return find(List.of(path.split("/", -1))).toString();
  }

  private JsonNode find(List<String> path) {
    if (path.equals(List.of("version"))) {
      return RestJson.JSON.objectNode().put("spark", Platform.SPARK_VERSION);
    } else if (!path.get(0).equals("applications")) {
      throw RestException.notFound("such resource");
    } else if (path.size() == 1) {
      return RestJson.array(Stream.of(RestJson.application(status)).filter(listed -> isListed()));
    } else if (!path.get(1).equals(status.start().id())) {
      throw RestException.notFound("such application");
    } else if (path.size() == 2) {
      return RestJson.application(status);
    } else if (!path.get(2).equals(status.start().attempt())) {
      return inApplication(path.subList(2, path.size()));
    }
    return path.size() == 3
        ? RestJson.attempt(status)
        : inApplication(path.subList(3, path.size()));
  }

  private boolean isListed() {
    long start = status.start().time();
    return !status.start().id().isEmpty()
        && hasStatus(status.end() == null ? "running" : "completed")
        && count("limit", 1) > 0
        && start >= date("minDate", Long.MIN_VALUE)
        && start <= date("maxDate", Long.MAX_VALUE);
  }

  private JsonNode inApplication(List<String> path) {
    if (path.size() == 3 && path.get(0).equals("executors") && path.get(2).equals("threads")) {
      if (threads.isEmpty()) {
        throw RestException.notFound("such executor that answers");
      }
      return RestJson.array(threads.stream().map(RestJson::thread));
    }
    int[] numbers = path.stream().filter(RestApi::isNumber).mapToInt(Integer::parseInt).toArray();
    String shape =
        path.stream()
            .map(part -> isNumber(part) ? "?" : part.replace("?", ""))
            .collect(Collectors.joining("/"));
    return switch (shape) {
      case "jobs" ->
          RestJson.array(
              status.jobs().stream()
                  .filter(job -> hasStatus(job.span().state().name()))
                  .map(RestJson::job));
      case "jobs/?" -> RestJson.job(require(status.job(numbers[0]), "job " + numbers[0]));
      case "stages" ->
          RestJson.array(
              status.stages().all().stream()
                  .filter(stage -> hasStatus(StageJson.statusOf(stage)))
                  .map(StageJson::stage));
      case "stages/?" -> {
        require(status.stages().latest(numbers[0]), "stage " + numbers[0]);
        yield RestJson.array(status.stages().attemptsAt(numbers[0]).stream().map(this::withTasks));
      }
      case "stages/?/?" -> withTasks(stage(numbers));
      case "stages/?/?/taskSummary" -> StageJson.summary(stage(numbers), quantiles());
      case "stages/?/?/taskList" -> taskList(stage(numbers));
      case "executors" -> executors(ExecutorStatus::isAlive);
      case "allexecutors" -> executors(executor -> true);
      case "storage/rdd" ->
          RestJson.array(
              status.caches().stream()
                  .filter(cache -> cache.partitions() > 0)
                  .map(cache -> RestJson.rdd(status, cache)));
      case "storage/rdd/?" ->
          RestJson.rdd(status, require(status.cache(numbers[0]), "RDD " + numbers[0]));
      case "environment" -> RestJson.environment(status.start().settings());
      default -> throw RestException.notFound("such resource");
    };
  }

  private StageStatus stage(int[] numbers) {
    return require(
        status.stages().find(numbers[0], numbers[1]), "such attempt at stage " + numbers[0]);
  }

  private ObjectNode withTasks(StageStatus stage) {
    ObjectNode node = StageJson.stage(stage);
    if (!parameter("details").orElse("true").equals("false")) {
      ObjectNode tasks = node.putObject("tasks");
      stage.tasks().stream()
          .limit(MOST_TASKS)
          .forEach(
              task ->
                  tasks.set(Long.toString(task.info().id()), StageJson.task(task, status.now())));
    }
    return node;
  }

  private JsonNode taskList(StageStatus stage) {
    Comparator<TaskStatus> byTime = Comparator.comparingLong(task -> task.of(Metric.RUN_MILLIS));
    Comparator<TaskStatus> order =
        switch (parameter("sortBy").orElse("id").toLowerCase(Locale.ROOT)) {
          case "id" -> Comparator.comparingLong(task -> task.info().id());
          case "runtime", "increasing_runtime" -> byTime;
          case "-runtime", "decreasing_runtime" -> byTime.reversed();
          default -> throw RestException.malformed("sortBy", "id, runtime or -runtime");
        };
    int length = count("length", 20);
    if (length > MOST_TASKS && stage.tasks().size() > MOST_TASKS) {
      throw RestException.malformed("length", "at most " + MOST_TASKS + "; offset gives the rest");
    }
    return RestJson.array(
        stage.tasks().stream()
            .filter(task -> hasStatus(StageJson.statusOf(task)))
            .sorted(order)
            .skip(count("offset", 0))
            .limit(length)
            .map(task -> StageJson.task(task, status.now())));
  }

  private JsonNode executors(Predicate<ExecutorStatus> wanted) {
    return RestJson.array(
        status.executors().stream()
            .filter(wanted)
            .map(executor -> RestJson.executor(status, executor)));
  }

  private boolean hasStatus(String actual) {
    List<String> wanted = query.getOrDefault("status", List.of());
    return wanted.isEmpty() || wanted.stream().anyMatch(actual::equalsIgnoreCase);
  }

  private List<Double> quantiles() {
    List<String> words = Units.list(parameter("quantiles").orElse(""));
    if (words.size() > 101
        || !words.stream().allMatch(word -> word.matches("0|0?\\.[0-9]+|1(\\.0*)?"))) {
      throw RestException.malformed(
          "quantiles", "up to 101 numbers from 0 to 1, with commas between");
    }
    return words.isEmpty() ? USUAL_QUANTILES : words.stream().map(Double::valueOf).toList();
  }

  private int count(String name, int fallback) {
    String text = parameter(name).orElse(Integer.toString(fallback));
    if (!text.matches("[0-9]{1,18}")) {
      throw RestException.malformed(name, "a whole number that is not negative");
    }
    return (int) Math.min(Integer.MAX_VALUE, Long.parseLong(text));
  }

  private long date(String name, long fallback) {
    try {
      return parameter(name)
          .map(text -> text.contains("T") ? text.replace("GMT", "Z") : text + "T00:00:00Z")
          .map(text -> Instant.parse(text).toEpochMilli())
          .orElse(fallback);
    } catch (DateTimeParseException | ArithmeticException e) {
      throw RestException.malformed(name, "such as 2025-01-31 or 2025-01-31T12:00:00.000GMT");
    }
  }

  private Optional<String> parameter(String name) {
    return query.getOrDefault(name, List.of()).stream().findFirst();
  }

  private static boolean isNumber(String text) {
    return text.matches("[0-9]{1,9}");
  }

  private static <T> T require(@Nullable T found, String what) {
    if (found == null) {
      throw RestException.notFound(what);
    }
    return found;
  }
}
