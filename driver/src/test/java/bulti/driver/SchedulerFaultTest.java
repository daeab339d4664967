package bulti.driver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import bulti.core.plan.PlanNode;
import bulti.core.plan.Routes;
import java.util.List;
import org.junit.jupiter.api.Test;

class SchedulerFaultTest extends LocalEngine {
  @Test
  void aFaultInsideTheSchedulerFailsWaitingJobsRatherThanHangingThem() {
    Job waiting = engine.jobs().collect(JobRequest.of(endless(), Plans.ALL, ORIGIN));
    List<PlanNode> parents = List.of(plans.numbers(1));
    PlanNode broken =
        PlanNode.perPartition(
            engine.newDatasetId(), Plans.SITE, parents, all -> new Broken(1), Plans.ALL, null);

    assertThatThrownBy(() -> collect(broken)).hasRootCauseMessage("no memory left");
    assertThatThrownBy(waiting::await).hasMessageContaining("can schedule no more tasks");
  }

  @Test
  void aNullGroupOrTagIsRefusedBeforeItReachesTheScheduler() {
    assertThatThrownBy(() -> engine.cancellation().cancelGroup(null, false, ""))
        .hasMessageContaining("group");
    assertThatThrownBy(() -> engine.cancellation().cancelTag(null, "")).hasMessageContaining("tag");
    assertThat(collect(plans.numbers(1))).hasSize(10);
  }

  private record Broken(int partitions) implements Routes {
    @Override
    public List<Slice> inputs(int partition) {
      throw new OutOfMemoryError("no memory left");
    }
  }
}
