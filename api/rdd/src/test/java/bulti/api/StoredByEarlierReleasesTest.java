package bulti.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.io.Text;
import org.apache.spark.api.java.Optional;
import org.apache.spark.util.StatCounter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Opens files that release 0.1.0 wrote. They are never to be written anew. */
class StoredByEarlierReleasesTest extends LocalJobs {
  private static final String STORED = "src/test/resources/stored/0.1.0/";

  @Test
  void anObjectFileOpensWhole() {
    assertWhole(sc.objectFile(STORED + "objects").collect());
  }

  @ParameterizedTest
  @CsvSource({"checkpoint-java, Java", "checkpoint-kryo, Kryo"})
  void aCheckpointOpensWhole(String folder, String serializer) {
    restart("local", "spark.serializer=org.apache.spark.serializer." + serializer + "Serializer");
    List<Object> records = new ArrayList<>(sc.checkpointFile(STORED + folder).collect());

    assertThat(records.remove(7)).isEqualTo(new Text("writable"));
    assertWhole(records);
  }

  private static void assertWhole(List<Object> records) {
    assertThat(records)
        .hasSize(12)
        .startsWith(
            "text",
            7,
            pair("k", 1.5),
            List.of(1, 2),
            Set.of("x", "y"),
            LocalDate.of(2020, 2, 29),
            Optional.of("there"),
            Map.of("a", 2000L));
    StatCounter statistics = (StatCounter) records.get(8);
    assertThat(List.of(statistics.mean(), statistics.stdev(), statistics.max()))
        .containsExactly(2.0, 1.0, 3.0);
    assertThat(records.subList(9, 12))
        .<Object>map(group -> list((Iterable<?>) group))
        .containsExactly(List.of(1000L, 2000L), List.of(1000, 2000), List.of("1000", "2000"));
  }
}
