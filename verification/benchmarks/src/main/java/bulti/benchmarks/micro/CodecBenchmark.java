package bulti.benchmarks.micro;

import bulti.core.bytes.ByteInput;
import bulti.core.bytes.ByteOutput;
import bulti.core.bytes.Codec;
import java.io.Serializable;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.infra.Blackhole;
import scala.Tuple2;

/** The time to write and to read one record. */
public class CodecBenchmark extends Microbenchmark {
  private static final int COUNT = 1000;

  private static final class Plain implements Serializable {
    long id;
    int quantity;
    double price;
    String name = "";
  }

  private record Immutable(long id, int quantity, double price, String name)
      implements Serializable {}

  @Param({"string", "class", "record", "pair", "list", "map", "doubles", "java-serialized"})
  public String shape = "";

  private final Codec codec = codecs().newCodec();
  private final List<Object> records = new ArrayList<>();
  private final ByteOutput out = new ByteOutput(1 << 20);
  private final ByteInput in = new ByteInput();

  @Setup
  public void makeRecords() {
    // A task's codec meets several classes, so the compiler must not settle on one.
    for (int i = 0; i < 20 * COUNT; i++) {
      out.clear();
      codec.write(
          make(List.of("class", "record", "pair", "list", "map", "doubles").get(i % 6), i), out);
      codec.read(new ByteInput(out.toArray()));
    }
    for (int i = 0; i < COUNT; i++) {
      records.add(make(shape, i));
    }
    write();
  }

  @Benchmark
  @OperationsPerInvocation(COUNT)
  public void write() {
    out.clear();
    for (Object record : records) {
      codec.write(record, out);
    }
  }

  @Benchmark
  @OperationsPerInvocation(COUNT)
  public void read(Blackhole sink) {
    in.reset(out.array(), 0, out.size());
    for (int i = 0; i < COUNT; i++) {
      sink.consume(codec.read(in));
    }
  }

  private static Object make(String shape, int number) {
    Plain plain = new Plain();
    plain.id = 1000L * number;
    plain.quantity = number % 10;
    plain.price = number / 4.0;
    plain.name = "name" + number;
    return switch (shape) {
      case "string" -> plain.name;
      case "class" -> plain;
      case "record" -> new Immutable(plain.id, plain.quantity, plain.price, plain.name);
      case "pair" -> new Tuple2<>(plain.name, number);
      case "list" -> new ArrayList<>(List.of(plain, new Plain(), new Plain(), new Plain()));
      case "map" -> new HashMap<>(Map.of("a", number, "b", 2, "c", 3));
      case "doubles" -> new double[8];
      default -> URI.create(plain.name);
    };
  }
}
