package bulti.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Group;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.lifecycle.AfterProperty;
import net.jqwik.api.lifecycle.BeforeProperty;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import scala.Tuple2;

/** Random chains of operators over awkward keys and values give what a plain-Java model gives. */
@SuppressWarnings("ClassCanBeStatic") // A group of properties is an inner class.
class OperatorChainTest {
  @Group
  @PropertyDefaults(tries = 120, shrinking = ShrinkingMode.OFF)
  class InMemory extends Chains {
    InMemory() {
      super(150, "local[2]");
    }
  }

  @Group
  @PropertyDefaults(tries = 30, shrinking = ShrinkingMode.OFF)
  class WithKryo extends Chains {
    WithKryo() {
      super(150, "local[2]", LocalJobs.KRYO);
    }
  }

  @Group
  @PropertyDefaults(tries = 20, shrinking = ShrinkingMode.OFF)
  class WithATinyBudget extends Chains {
    WithATinyBudget() {
      super(6_000, "local[2]", LocalJobs.TINY_BUDGET);
    }

    @Override
    void check(long spilledBytes) {
      assertThat(spilledBytes).isPositive();
    }
  }

  @Group
  @PropertyDefaults(tries = 25, shrinking = ShrinkingMode.OFF)
  class OnSeparateProcesses extends Chains {
    OnSeparateProcesses() {
      super(400, "local-cluster[2,1,512]", "spark.shuffle.readHostLocalDisk=false");
    }
  }

  abstract static class Chains {
    private final int mostRows;
    private final String master;
    private final String[] settings;
    private JavaSparkContext sc;
    private AtomicLong spilled;

    Chains(int mostRows, String master, String... settings) {
      this.mostRows = mostRows;
      this.master = master;
      this.settings = settings;
    }

    @BeforeProperty
    void start() {
      sc = LocalJobs.context(master, settings);
      spilled = LocalJobs.watchSpills(sc);
    }

    @AfterProperty
    void stop() {
      sc.stop();
      check(spilled.get());
    }

    void check(long spilledBytes) {}

    @Property(seed = "3")
    void chainAgreesWithTheModel(
        @ForAll @Size(min = 1, max = 5) List<Link> chain,
        @ForAll Awkward.Kind keys,
        @ForAll Awkward.Kind values,
        @ForAll @IntRange(max = 1_000_000) int seed) {
      SplittableRandom random = new SplittableRandom(seed + 31L * chain.toString().hashCode());
      int variety = 1 + random.nextInt(random.nextBoolean() ? 10 : mostRows);
      List<Tuple2<Object, Object>> rows = rows(keys, values, variety, random);
      List<Tuple2<Object, Object>> otherRows = rows(keys, values, variety, random);
      JavaPairRDD<Object, Object> rdd = sc.parallelizePairs(rows, 1 + random.nextInt(4));
      JavaPairRDD<Object, Object> other = sc.parallelizePairs(otherRows, 1 + random.nextInt(4));
      for (Link link : chain) {
        rdd = link.onRdd.apply(rdd, other, 1 + random.nextInt(5));
        rows = link.onList.apply(rows, otherRows);
      }

      assertThat(texts(rdd.collect())).isEqualTo(texts(rows));
      List<Object> sortedKeys = rdd.sortByKey(new Link.ByText()).keys().collect();
      assertThat(sortedKeys.stream().map(Awkward::text).toList())
          .isEqualTo(texts(rows.stream().map(Tuple2::_1).toList()));
      sc.getPersistentRDDs().values().forEach(JavaRDD::unpersist);
    }

    private List<Tuple2<Object, Object>> rows(
        Awkward.Kind keys, Awkward.Kind values, int variety, SplittableRandom random) {
      return Stream.generate(
              () ->
                  Link.row(
                      Awkward.draw(keys, variety, random), Awkward.draw(values, variety, random)))
          .limit(random.nextInt(12) == 0 ? 0 : random.nextInt(mostRows))
          .toList();
    }

    private static List<String> texts(List<?> things) {
      return things.stream().map(Awkward::text).sorted().toList();
    }
  }
}
