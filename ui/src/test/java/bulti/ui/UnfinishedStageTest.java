package bulti.ui;

import static org.assertj.core.api.Assertions.assertThat;

import bulti.core.settings.Settings;
import bulti.core.task.TaskMetrics;
import bulti.driver.event.Event;
import bulti.driver.event.StageInfo;
import bulti.driver.event.TaskEnding;
import bulti.driver.event.TaskInfo;
import bulti.driver.status.ApplicationStatus;
import bulti.ui.finding.Finding;
import bulti.ui.finding.Findings;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Findings come while a stage is being slow, and when it never ends well. */
class UnfinishedStageTest {
  private long now;
  private final ApplicationStatus status = new ApplicationStatus(Settings.DEFAULTS, () -> now);
  private final Findings findings = Findings.of(status);
  private final Script script = new Script(status, Settings.DEFAULTS);
  private final StageInfo stage = Script.stage(0, "join", 4);

  private List<String> observations() {
    return findings.all().stream().map(Finding::observation).toList();
  }

  private void end(TaskInfo task, TaskEnding ending, TaskMetrics metrics) {
    status.on(new Event.TaskEnded(now, task, ending, "", null, metrics, List.of()));
  }

  @Test
  void aTaskThatHoldsUpItsStageIsNamedWhileItRunsAndAfterItIsCancelled() {
    script.begin(stage);
    TaskInfo slow = script.launch(stage, 3);
    for (int partition = 0; partition < 3; partition++) {
      script.task(stage, partition, 1000, 1);
    }
    now = slow.launchTime() + 5000;
    assertThat(observations()).isEmpty();

    now = slow.launchTime() + 20_000;
    String words = "Partition 3 is unfinished after 20.0 s on host; the median is 1.0 s.";
    assertThat(observations()).containsExactly(words);

    end(slow, TaskEnding.KILLED, new TaskMetrics());
    status.on(new Event.StageEnded(now, stage, 0, "cancelled", List.of()));
    assertThat(observations()).containsExactly(words);
  }

  @Test
  void aLoneTaskIsHungOnlyOnceItHasWaitedInTheUsersCode() {
    script.begin(stage);
    TaskInfo task = script.launch(stage, 0);
    String frame = "Job.fetch(Job.java:9)";
    now = task.launchTime() + 120_000;
    status.on(new Event.TaskSampled(now, task.id(), frame, List.of(frame), 0));
    assertThat(observations()).isEmpty();

    now += 20_000;
    status.on(new Event.TaskSampled(now, task.id(), frame, List.of(frame), 20_000));
    assertThat(observations())
        .containsExactly(
            "Partition 0 is unfinished after 2 min 20 s on host. For 20.0 s it has waited at "
                + frame
                + ".");

    end(task, TaskEnding.SUCCEEDED, new TaskMetrics());
    assertThat(observations()).isEmpty();
  }

  @Test
  void tasksThatAreAllLongAreNoFinding() {
    script.begin(stage);
    script.task(stage, 0, 60_000, 1);
    script.task(stage, 1, 60_000, 1);
    now = script.launch(stage, 2).launchTime() + 70_000;
    assertThat(observations()).isEmpty();
  }

  @Test
  void spillingShowsBeforeTheStageEndsAndIsCountedOnce() {
    script.begin(stage);
    now = script.time;
    assertThat(observations()).isEmpty();
    TaskMetrics metrics = new TaskMetrics();
    metrics.spilledBytes = 1 << 20;
    end(script.launch(stage, 0), TaskEnding.SUCCEEDED, metrics);
    assertThat(observations()).singleElement().asString().contains("1.0 MiB");

    script.end(stage);
    assertThat(findings.all()).extracting(Finding::times).containsExactly(1);
  }
}
