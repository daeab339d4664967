package bulti.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Collections;
import java.util.List;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Groups on an executor whose heap is 256 MiB. */
@Tag("slow")
class GroupPastTheHeapTest {
  @Test
  void aChangeIsKeptWhileTheGroupFitsAndFailsTheJobAfterThat() {
    SparkConf conf = new SparkConf().set("spark.task.maxFailures", "1");
    try (JavaSparkContext sc = new JavaSparkContext("local-cluster[1,2,256]", "groups", conf)) {
      JavaRDD<Iterable<byte[]>> tooLarge = group(sc, 400);

      assertThat(group(sc, 140).map(GroupPastTheHeapTest::markThenCount).collect())
          .containsExactly(140 * 64);
      assertThatThrownBy(() -> tooLarge.map(GroupPastTheHeapTest::markThenCount).collect())
          .hasMessageContaining("changed a byte[] in a group");
      assertThatThrownBy(tooLarge::collect).hasMessageContaining("more than the heap");
      assertThat(tooLarge.flatMap(Iterable::iterator).count()).isEqualTo(400 * 64);
    }
  }

  private static JavaRDD<Iterable<byte[]>> group(JavaSparkContext sc, int mebibytes) {
    return sc.parallelize(List.of(mebibytes))
        .flatMap(size -> Collections.nCopies(64 * size, new byte[16 << 10]).iterator())
        .groupBy(row -> 0, 1)
        .values();
  }

  private static int markThenCount(Iterable<byte[]> rows) {
    rows.forEach(row -> row[0] = 1);
    int marked = 0;
    for (byte[] row : rows) {
      marked += row[0];
    }
    return marked;
  }
}
