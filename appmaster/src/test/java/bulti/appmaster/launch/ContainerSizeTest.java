package bulti.appmaster.launch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import bulti.core.settings.EarlierNames;
import bulti.core.settings.Settings;
import java.util.Map;
import org.apache.hadoop.yarn.api.records.Resource;
import org.junit.jupiter.api.Test;

class ContainerSizeTest {
  @Test
  void overheadIsATenthAndAtLeast384Mebibytes() {
    assertThat(executor(Map.of())).isEqualTo(new ContainerSize(1024, 384, 1));
    assertThat(executor(Map.of("spark.executor.memory", "10g")))
        .isEqualTo(new ContainerSize(10240, 1024, 1));
  }

  @Test
  void offHeapMemoryComesOnTopOfAnOverheadSetUnderItsOldName() {
    assertThat(
            executor(
                    Map.of(
                        "spark.yarn.executor.memoryOverhead",
                        "500",
                        "spark.memory.offHeap.enabled",
                        "true",
                        "spark.memory.offHeap.size",
                        "1g"))
                .overhead())
        .isEqualTo(1524);
  }

  @Test
  void containerThatFitsExactlyIsAllowedAndALargerOneNamesItsSetting() {
    executor(Map.of()).check("spark.executor", Resource.newInstance(1408, 1));

    assertThatThrownBy(
            () -> executor(Map.of()).check("spark.executor", Resource.newInstance(1407, 1)))
        .hasMessageContainingAll("spark.executor.memory", "1407 MiB");
  }

  private static ContainerSize executor(Map<String, String> settings) {
    return ContainerSize.ofExecutor(EarlierNames.updated(new Settings(settings)));
  }
}
