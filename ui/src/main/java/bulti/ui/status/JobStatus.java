package bulti.ui.status;

import bulti.core.plan.CallSite;
import bulti.core.settings.Units;
import bulti.driver.event.Event;
import bulti.driver.event.StageInfo;
import bulti.ui.text.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One job, with the totals of the stages that ran for it. */
public final class JobStatus {
  private static final int LONGEST_LABEL = 500;
  private static final int MOST_LISTED_STAGES = 200;

  /** All its stages, until it ends. */
  final Set<Integer> awaited = new HashSet<>();

  private final int id;
  private final CallSite site;
  private final @Nullable String description;
  private final @Nullable String group;
  private final @Nullable String tags;
  private final List<Integer> stages = new ArrayList<>();
  private final Set<Integer> ran = new HashSet<>();
  private final int stageCount;
  private final Span span = new Span();
  private final Totals totals = new Totals();
  private long allTasks;
  private long submittedTasks;
  private int succeededStages;
  private int failedStages;
  private int runningStages;

  JobStatus(Event.JobStarted event) {
    id = event.job();
    site = event.site();
    description = label(event, "spark.job.description");
    group = label(event, "spark.jobGroup.id");
    tags = label(event, "spark.job.tags");
    stageCount = event.stages().size();
    for (StageInfo stage : event.stages()) {
      awaited.add(stage.id());
      allTasks += stage.tasks();
      if (stages.size() < MOST_LISTED_STAGES) {
        stages.add(stage.id());
      }
    }
    span.begin(event.time());
  }

  private static @Nullable String label(Event.JobStarted event, String property) {
    String value = event.properties().get(property);
    return value == null || value.isEmpty() ? null : Words.clip(value, LONGEST_LABEL);
  }

  void stageBegan(StageStatus stage) {
    stage.jobs.add(this);
    ran.add(stage.id());
    submittedTasks += stage.planned() - stage.totals().succeeded();
    runningStages++;
    for (long task = 0; task < stage.totals().running(); task++) {
      totals.started();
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
    if (stageCount > stages.size()) {
      ran.retainAll(new HashSet<>(stages));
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
    return Collections.unmodifiableList(stages);
  }

  /** Whether the stage ran during this job. */
  public boolean ran(int stage) {
    return ran.contains(stage);
  }

  public int stageCount() {
    return stageCount;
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
    return span.hasEnded() ? Math.max(0, stageCount - succeededStages - failedStages) : 0;
  }

  /** The tasks of all its stages, skipped or not. */
  public long allTasks() {
    return allTasks;
  }

  public long skippedTasks() {
    return span.hasEnded() ? Math.max(0, allTasks - submittedTasks) : 0;
  }

  public Span span() {
    return span;
  }

  public Totals totals() {
    return totals;
  }
}
