package bulti.benchmarks.micro;

import bulti.core.bytes.Codec;
import bulti.core.function.Binary;
import bulti.executor.table.CombineTable;
import bulti.executor.table.EncodedKey;
import bulti.executor.table.GroupTable;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.SplittableRandom;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** The time to combine or to group one record, beside a {@code HashMap}'s. */
public class TableBenchmark extends Microbenchmark {
  private static final int COUNT = 1_000_000;

  @Param({"long", "word", "address", "tuple"})
  public String keys = "";

  @Param({"1000", "500000"})
  public int distinct;

  private final Codec codec = codecs().newCodec();
  private final EncodedKey key = new EncodedKey(codec);
  private final Object[] input = new Object[COUNT];

  @Setup
  public void makeKeys() {
    SplittableRandom random = new SplittableRandom(1);
    Arrays.setAll(input, i -> key(keys, random.nextInt(distinct)));
  }

  @Benchmark
  @OperationsPerInvocation(COUNT)
  public Object combine() {
    Binary<Integer, Integer, Integer> sum = Integer::sum;
    CombineTable table = new CombineTable(null, sum, ampleMemory().reserve());
    for (Object each : input) {
      key.set(each);
      table.add(key, 1);
    }
    return table.results(key, false);
  }

  @Benchmark
  @OperationsPerInvocation(COUNT)
  public Object combineInHashMap() {
    Map<Object, Integer> table = new HashMap<>();
    for (Object each : input) {
      table.merge(each, 1, Integer::sum);
    }
    return table;
  }

  @Benchmark
  @OperationsPerInvocation(COUNT)
  public Object group() {
    GroupTable table = new GroupTable(1, codec, ampleMemory().reserve());
    for (Object each : input) {
      key.set(each);
      table.addLive(key, 0, each);
    }
    table.arrange();
    return table;
  }
}
