package bulti.appmaster.allocation;

import static org.assertj.core.api.Assertions.assertThat;

import org.apache.hadoop.yarn.api.records.ContainerExitStatus;
import org.junit.jupiter.api.Test;

class ContainerEndTest {
  private static final String CUT_SHORT =
      "E(MILLIS) VMEM_USAGE(BYTES) FULL_CMD_LINE\n\t|- 27763 27761 (bash) /bin/bash -c exec java";

  @Test
  void aMemoryLimitIsNamedThoughYarnCutOffTheSentenceThatDid() {
    assertThat(
            ContainerEnd.ofMaster(
                "AM Container for appattempt_1_0001_000001 exited with  exitCode: -103\n"
                    + CUT_SHORT))
        .contains("spark.driver.memoryOverhead")
        .endsWith("limit on virtual memory.");
    assertThat(ContainerEnd.of(ContainerExitStatus.KILLED_EXCEEDED_PMEM, CUT_SHORT).reason())
        .contains("spark.executor.memoryOverhead")
        .endsWith("limit on physical memory.");
  }

  @Test
  void theFiguresAreGivenWhereYarnKeptThem() {
    String usage =
        "Current usage: 1.2 GB of 1 GB physical memory used; 2 GB of 2.1 GB virtual memory used.";

    assertThat(
            ContainerEnd.of(
                    ContainerExitStatus.KILLED_EXCEEDED_PMEM,
                    "Too large. " + usage + " Killing container.\n" + CUT_SHORT)
                .reason())
        .endsWith(": " + usage);
  }
}
