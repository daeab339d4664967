package bulti.driver.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import bulti.core.message.Outcome;
import bulti.core.message.RemoteFailure;
import bulti.core.plan.PlanNode;
import bulti.core.plan.ShuffleId;
import bulti.driver.event.TaskInfo;
import bulti.driver.supply.ExecutorPool.Blame;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RecoveryTest {
  private final Rig rig = new Rig().with("a", "b");

  @Test
  void aTaskIsTriedOnAnotherHostAndGivenUpAfterFourFailures() {
    Rig.Watch job = rig.submit(rig.plans.numbers(1));
    rig.fail(rig.on("a"));
    rig.fail(rig.on("b"));
    rig.fail(rig.running.get(2L));
    assertThat(job.ended).isFalse();
    rig.fail(rig.running.get(3L));

    assertThat(job.failure.message()).contains("Task 0 in stage 0.0 failed 4 times");
    assertThat(job.failure.exception().summary()).contains("/ by zero");
  }

  @Test
  void aFailureThatNoRetryCanHelpEndsTheJobAtOnce() {
    Rig.Watch job = rig.submit(rig.plans.numbers(2));
    rig.report(rig.on("a"), new Outcome.Failed(RemoteFailure.of(new IOException()), false));

    assertThat(job.failure.message()).contains("no retry could help");
    assertThat(rig.killed).containsExactly(rig.on("b").id());
  }

  @Test
  void onlyLossesThatAreTheApplicationsFaultCountAsFailures() {
    Rig single = new Rig();
    Rig.Watch job = single.submit(single.plans.numbers(1));
    for (int executor = 0; executor < 14; executor++) {
      assertThat(job.ended).isFalse();
      single.with("e" + executor);
      single.lose("e" + executor, executor < 10 ? Blame.CLUSTER : Blame.APPLICATION);
    }

    assertThat(job.failure.message()).contains("failed 4 times", "It was lost.");
  }

  @Test
  void onlyTheLostExecutorsOutputIsComputedAgainAndCountsOnce() {
    Rig.Watch job = rig.submit(rig.plans.shuffle(2, rig.plans.numbers(2)));
    rig.succeed(rig.on("a"));
    rig.succeed(rig.on("b"));
    rig.lose("b", Blame.CLUSTER);
    rig.succeed(rig.on("a"));

    assertThat(rig.places()).containsExactly("0.1@a");
    assertThat(rig.finish()).isEqualTo(2);
    assertThat(job.results).containsExactlyInAnyOrder(0, 1);
    assertThat(rig.accumulated).hasSize(4);
  }

  @Test
  void aReportThatComesTwiceOrFromALostExecutorIsIgnored() {
    Rig.Watch job = rig.submit(rig.plans.numbers(2));
    TaskInfo twice = rig.on("a");
    TaskInfo late = rig.on("b");
    rig.lose("b", Blame.CLUSTER);
    rig.succeed(twice);
    rig.succeed(twice);
    rig.succeed(late);

    assertThat(job.results).containsExactly(0);
    assertThat(rig.places()).containsExactly("0.1@a");
  }

  @Test
  void anOutputThatIsDamagedEachTimeFailsTheJobNamingIt() {
    Rig single = new Rig().with("a");
    Rig.Watch job = single.submit(single.plans.shuffle(1, single.plans.numbers(1)));
    for (int time = 0; time < 4; time++) {
      TaskInfo writer = single.on("a");
      single.succeed(writer);
      single.failToFetch(single.on("a"), writer, false);
    }

    assertThat(job.failure.message())
        .contains("In 4 tries stage 1 could not read output 0 of stage 0");
  }

  @Test
  void anExecutorThatPeersCannotReachTwiceIsGivenUp() {
    rig.submit(rig.plans.shuffle(1, rig.plans.numbers(1, partition -> List.of("a"))));
    for (int time = 0; time < 2; time++) {
      TaskInfo writer = rig.on("a");
      rig.succeed(writer);
      rig.failToFetch(rig.running.values().iterator().next(), writer, true);
    }

    assertThat(rig.released).containsExactly("a");
    assertThat(rig.places()).containsExactly("0.0@b");
  }

  @Test
  void aShuffleRunsWhenATaskCannotGetAtTheCacheThatSeemedToCoverIt() {
    PlanNode cached = rig.persist(rig.plans.shuffle(1, rig.plans.numbers(1)));
    rig.store("b", cached, 0);
    rig.submit(cached);
    rig.report(
        rig.on("b"), new Outcome.FetchFailed(new ShuffleId(cached.id(), 0), null, false, ""));

    assertThat(rig.running.values()).extracting(TaskInfo::stage).containsExactly(0);
  }

  @Test
  void aChangedOutputRedoesKeptResultsAndTheirAccumulatorUpdates() {
    Rig.Watch job = changeAnOutputAfterOneResult(true);
    rig.finish();

    assertThat(job.succeeded()).isTrue();
    assertThat(job.results).hasSize(3);
    assertThat(rig.accumulated).containsExactly(0, 0, 0, 0);
  }

  @Test
  void aChangedOutputFailsAJobThatHasHandedResultsOver() {
    assertThat(changeAnOutputAfterOneResult(false).failure.message())
        .contains("not deterministic", "stage 0 (test at Plans.java:1)");
  }

  @Test
  void whatWasCachedFromAChangedOutputIsDroppedOnlyAfterItsLastWriterHasEnded() {
    PlanNode cached = rig.persist(rig.plans.shuffle(2, rig.plans.numbers(1)));
    rig.submit(cached);
    TaskInfo writer = rig.on("a");
    rig.succeed(writer);
    TaskInfo slow = rig.on("b");
    rig.failToFetch(rig.on("a"), writer, false);
    rig.succeed(rig.on("a"), 1);

    assertThat(rig.killed).containsExactly(slow.id());
    assertThat(rig.drops).isEmpty();
    rig.store("b", cached, slow.partition());
    rig.succeed(slow);
    rig.drops.get(0).complete(true);
    assertThat(rig.running).isEmpty();
    rig.drops.get(1).complete(true);
    assertThat(rig.running).hasSize(2);
    assertThat(rig.cachedPartitions(cached)).isZero();
  }

  @Test
  void aLocalCheckpointIsNotDroppedWhenTheShuffleItCameFromChanges() {
    PlanNode shuffled = rig.plans.shuffle(1, rig.plans.numbers(1));
    PlanNode checkpoint = rig.persist(rig.plans.map(shuffled, pair -> pair));
    rig.submit(checkpoint);
    rig.store("b", checkpoint, 0);
    rig.succeed(rig.on("a"));
    rig.finish();
    rig.post(new Signal.LineageCut(checkpoint.id()));
    rig.lose("a", Blame.CLUSTER);
    rig.submit(shuffled);
    rig.succeed(rig.on("b"), 1);

    assertThat(rig.cachedPartitions(checkpoint)).isOne();
  }

  @Test
  void aStragglerGetsACopyElsewhereAndOnlyOneOfThemCommits() {
    Rig racing = new Rig("spark.speculation=true", "spark.speculation.quantile=0.5").with("a", "b");
    Rig.Watch job = racing.submit(racing.plans.numbers(2));
    racing.pass(1000);
    racing.succeed(racing.on("a"));
    racing.pass(2000);
    assertThat(racing.running).hasSize(1);
    racing.pass(100);
    TaskInfo straggler = racing.on("b");
    TaskInfo copy = racing.on("a");

    assertThat(copy.speculative()).isTrue();
    assertThat(racing.scheduler.mayCommit(copy.id())).isTrue();
    assertThat(racing.scheduler.mayCommit(straggler.id())).isFalse();
    racing.succeed(copy);
    assertThat(job.succeeded()).isTrue();
    assertThat(racing.killed).containsExactly(straggler.id());
  }

  @Test
  void theRightToCommitPassesOnWhenItsHolderFails() {
    rig.submit(rig.plans.numbers(1), false, Map.of());
    assertThat(rig.scheduler.mayCommit(rig.on("a").id())).isTrue();
    rig.fail(rig.on("a"));

    assertThat(rig.scheduler.mayCommit(rig.on("b").id())).isTrue();
  }

  @Test
  void aHostWhoseFailuresSucceedElsewhereIsAvoidedForAnHour() {
    rig.submit(rig.plans.numbers(6));
    rig.fail(rig.on("a"));
    rig.fail(rig.on("a"));
    for (int task = 0; task < 3; task++) {
      rig.succeed(rig.on("b"));
    }
    rig.succeed(rig.on("a"));

    assertThat(rig.running.values()).extracting(TaskInfo::executor).containsExactly("b");
    assertThat(rig.demands.get(rig.demands.size() - 1).avoidedHosts()).containsExactly("a");
    rig.pass(3_600_000);
    assertThat(rig.running).hasSize(2);
  }

  @Test
  void aUsersFaultIsNotHeldAgainstAHost() {
    for (int job = 0; job < 3; job++) {
      rig.submit(rig.plans.numbers(1));
      while (!rig.running.isEmpty()) {
        rig.fail(rig.running.values().iterator().next());
      }
    }
    rig.submit(rig.plans.numbers(2));

    assertThat(rig.running).hasSize(2);
  }

  @Test
  void resultsPastTheLimitFailTheJob() {
    Rig limited = new Rig("spark.driver.maxResultSize=250").with("a");
    Rig.Watch job = limited.submit(limited.plans.numbers(9));

    assertThat(limited.finish()).isEqualTo(3);
    assertThat(job.results).hasSize(2);
    assertThat(job.failure.message()).contains("3 tasks (300 bytes)", "spark.driver.maxResultSize");
  }

  @Test
  void resultsCountTowardsTheLimitBeforeTheyAreSent() {
    Rig limited = new Rig("spark.driver.maxResultSize=250").with("a", "b");
    Rig.Watch job = limited.submit(limited.plans.numbers(9));

    limited.post(new Signal.ResultGrew(0, 100));
    limited.post(new Signal.ResultGrew(0, 200));
    assertThat(job.failure).isNull();
    limited.post(new Signal.ResultGrew(1, 100));

    assertThat(job.results).isEmpty();
    assertThat(job.failure.message()).contains("2 tasks (300 bytes)", "spark.driver.maxResultSize");
  }

  @Test
  void whenTheSupplyGivesUpEveryJobFails() {
    Rig.Watch running = rig.submit(rig.plans.numbers(1));
    rig.post(new Signal.Halted("Too many executors failed.", false));

    assertThat(running.failure.message()).endsWith("Too many executors failed.");
    assertThat(rig.submit(rig.plans.numbers(1)).failure).isEqualTo(running.failure);
  }

  /** The result that is delivered before the change has the accumulator update 7. */
  private Rig.Watch changeAnOutputAfterOneResult(boolean redoable) {
    Rig.Watch job = rig.submit(rig.plans.shuffle(2, rig.plans.numbers(2)), redoable, Map.of());
    rig.succeed(rig.on("a"));
    rig.succeed(rig.on("b"));
    rig.succeed(rig.on("a"), 7);
    rig.lose("b", Blame.CLUSTER);
    rig.succeed(rig.on("a"), 1);
    return job;
  }
}
