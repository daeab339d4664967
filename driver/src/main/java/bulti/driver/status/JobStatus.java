package bulti.driver.status;

import bulti.core.plan.CallSite;
import bulti.core.settings.Units;
import bulti.driver.event.Event;
import bulti.driver.event.JobProperties;
import bulti.driver.event.StageInfo;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One job, with the totals of the stages that ran for it. */
public final class JobStatus {
  public static final int LONGEST_LABEL = 500;
  private static final int MOST_LISTED_STAGES = 200;

  /** All its stages, until it ends. */
  final Set<Integer> awaited = new HashSet<>();

  private final int id;
  private final CallSite site;
  private final @Nullable String description;
  private final @Nullable String group;
  private final @Nullable String tags;
  private final int[] stages;
  private final Set<Integer> ran = new HashSet<>();

  /** The stages that it may yet have to run. */
  private final Map<Integer, StageInfo> ahead = new HashMap<>();

  private final Span span = new Span();
  private final Totals totals = new Totals();
  private long allTasks;
  private long submittedTasks;
  private long tasksAhead;
  private int succeededStages;
  private int failedStages;
  private int runningStages;

  JobStatus(Event.JobStarted event) {
    id = event.job();
    site = event.site();
    String described = event.properties().getOrDefault(JobProperties.DESCRIPTION, "");
    description = described.isEmpty() ? null : Abbreviation.of(described, LONGEST_LABEL);
    group = event.properties().get(JobProperties.GROUP);
    tags = event.properties().get(JobProperties.TAGS);
    stages = new int[event.stages().size()];
    for (int index = 0; index < stages.length; index++) {
      StageInfo stage = event.stages().get(index);
      stages[index] = stage.id();
      awaited.add(stage.id());
      allTasks += stage.tasks();
      ahead.put(stage.id(), stage);
    }
    tasksAhead = allTasks;
    span.begin(event.time());
  }

  void stageBegan(StageStatus stage) {
    stage.jobs.add(this);
    passOver(stage.id());
    ran.add(stage.id());
    submittedTasks += stage.planned() - stage.totals().succeeded();
    runningStages++;
    for (long task = 0; task < stage.totals().running(); task++) {
      totals.started();
    }
  }

  /** Neither this stage nor those that feed it are still ahead. */
  void passOver(int stage) {
    Deque<Integer> open = new ArrayDeque<>(List.of(stage));
    while (!open.isEmpty()) {
      StageInfo passed = ahead.remove(open.remove());
      if (passed != null) {
        tasksAhead -= passed.tasks();
        open.addAll(passed.parents());
      }
    }
  }

  void stageEnded(boolean succeeded) {
    runningStages--;
    if (succeeded) {
      succeededStages++;
    } else {
      failedStages++;
    }
  }

  void finish(Event.JobEnded event) {
    span.finish(event.time(), event.failure());
    awaited.clear();
    ahead.clear();
    tasksAhead = event.failure() == null ? 0 : tasksAhead;
    if (event.cancelled()) {
      span.markCancelled();
    }
    if (stages.length > MOST_LISTED_STAGES) {
      ran.retainAll(new HashSet<>(stages()));
    }
  }

  public int id() {
    return id;
  }

  public CallSite site() {
    return site;
  }

  public @Nullable String description() {
    return description;
  }

  public @Nullable String group() {
    return group;
  }

  public List<String> tags() {
    return tags == null ? List.of() : Units.list(tags);
  }

  /** The ids of its stages from the result backwards; of a very long job, only the last ones. */
  public List<Integer> stages() {
    return Arrays.stream(stages).limit(MOST_LISTED_STAGES).boxed().toList();
  }

  public int[] allStages() {
    return stages.clone();
  }

  /** Whether the stage ran during this job. */
  public boolean ran(int stage) {
    return ran.contains(stage);
  }

  public int succeededStages() {
    return succeededStages;
  }

  public int failedStages() {
    return failedStages;
  }

  public int runningStages() {
    return runningStages;
  }

  public int skippedStages() {
    return span.hasEnded() ? Math.max(0, stages.length - succeededStages - failedStages) : 0;
  }

  /** The tasks of all its stages, skipped or not. */
  public long allTasks() {
    return allTasks;
  }

  /** The tasks that it has to run, without those whose output is there already. */
  public long neededTasks() {
    return Math.min(allTasks, submittedTasks + tasksAhead);
  }

  public long skippedTasks() {
    return span.hasEnded() ? Math.max(0, allTasks - submittedTasks) : allTasks - neededTasks();
  }

  public Span span() {
    return span;
  }

  public Totals totals() {
    return totals;
  }
}
