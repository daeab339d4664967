package bulti.benchmarks.micro;

import bulti.core.bytes.CodecProvider;
import bulti.core.codec.Codecs;
import bulti.core.codec.MemoryClassTable;
import bulti.core.settings.Settings;
import bulti.executor.memory.MemoryBudget;
import bulti.executor.memory.TaskMemory;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import scala.Tuple2;

/** What all share: nanoseconds per record, under the collector that Bulti runs with. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 3, time = 1)
@Fork(
    value = 1,
    jvmArgsAppend = {"-XX:+UseParallelGC", "-Xms2g", "-Xmx2g", "-Xmn256m"})
public abstract class Microbenchmark {
  static CodecProvider codecs() {
    return new Codecs(
        Settings.DEFAULTS, Microbenchmark.class.getClassLoader(), new MemoryClassTable());
  }

  /** A key of the named kind, which is the same key for the same number. */
  static Object key(String kind, int number) {
    return switch (kind) {
      case "long" -> Long.valueOf(31L * number);
      case "word" -> Integer.toString(number * 7919, Character.MAX_RADIX);
      case "address" -> "https://shop.example.org/catalog/item-" + number;
      default -> new Tuple2<>("city" + number % 100, number / 100);
    };
  }

  /** Memory that never runs out. */
  static TaskMemory ampleMemory() {
    return new TaskMemory(new MemoryBudget(Long.MAX_VALUE / 4, 1));
  }
}
