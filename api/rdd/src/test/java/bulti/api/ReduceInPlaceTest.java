package bulti.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.Serializable;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.function.Function2;
import org.junit.jupiter.api.Test;

class ReduceInPlaceTest extends LocalJobs {
  @Test
  void addingIntoTheFirstArgumentLeavesTheCacheAsItWas() {
    JavaRDD<long[]> vectors = sc.parallelize(range(100), 10).map(i -> new long[] {i}).cache();
    Function2<long[], long[], long[]> add =
        (sum, next) -> {
          sum[0] += next[0];
          return sum;
        };

    assertThat(vectors.reduce(add)).containsExactly(4950);
    assertThat(vectors.treeReduce(add)).containsExactly(4950);
    assertThat(vectors.reduce(add)).containsExactly(4950);
  }

  @Test
  void aReusedObjectIsTakenAsItWas() {
    long[] reused = {0};
    JavaRDD<long[]> vectors =
        numbers(100, 2)
            .map(
                i -> {
                  reused[0] = i * 37L % 100;
                  return reused;
                });
    Comparator<long[]> order = (Comparator<long[]> & Serializable) Arrays::compare;

    assertThat(vectors.reduce((a, b) -> new long[] {a[0] + b[0]})).containsExactly(4950);
    assertThat(vectors.max(order)).containsExactly(99);
    assertThat(vectors.min(order)).containsExactly(0);
  }

  @Test
  void onlyTheResultNeedsToBeSerializable() {
    JavaRDD<Set<Integer>> views = numbers(4, 1).map(i -> new HashMap<>(Map.of(i, i)).keySet());

    Set<Integer> all =
        views.reduce(
            (a, b) -> {
              Set<Integer> both = new HashSet<>(a);
              both.addAll(b);
              return both;
            });

    assertThat(all).containsExactlyInAnyOrder(0, 1, 2, 3);
  }
}
