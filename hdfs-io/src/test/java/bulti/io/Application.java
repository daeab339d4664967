package bulti.io;

import bulti.core.closure.Closures;
import bulti.core.plan.Sink;
import bulti.core.plan.Source;
import bulti.core.plan.Split;
import bulti.core.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Runs sources and sinks as the engine does: planned in one place, and shipped to another. */
public final class Application {
  final Settings settings;
  final HadoopSetup hadoop;

  /** An application with these keys and values. */
  Application(String... pairs) {
    Map<String, String> values = new HashMap<>();
    for (int i = 0; i < pairs.length; i += 2) {
      values.put(pairs[i], pairs[i + 1]);
    }
    settings = new Settings(values);
    hadoop = new HadoopSetup(settings);
  }

  /** An application whose local files go through Hadoop, or not. */
  static Application through(boolean hadoop) {
    return hadoop ? new Application("spark.hadoop.any", "thing") : new Application();
  }

  List<List<Object>> partitions(Source source) throws IOException {
    List<? extends Split> splits = source.splits();
    Source shipped = ship(source, Source.class);
    List<List<Object>> partitions = new ArrayList<>();
    for (Split split : splits) {
      List<Object> records = new ArrayList<>();
      try (Attempt attempt = attempt(partitions.size())) {
        shipped.read(ship(split, Split.class), attempt).forEachRemaining(records::add);
      }
      partitions.add(records);
    }
    return partitions;
  }

  List<Object> records(Source source) throws IOException {
    return partitions(source).stream().flatMap(List::stream).toList();
  }

  List<String> strings(Source source) throws IOException {
    return records(source).stream().map(String::valueOf).toList();
  }

  List<String> lines(Object paths, int minPartitions) throws IOException {
    return strings(Sources.text(hadoop, paths.toString(), minPartitions));
  }

  Sink textSink(Path folder) {
    return Sinks.text(hadoop, folder.toString(), null);
  }

  void save(Sink sink, List<?>... partitions) throws IOException {
    sink.open();
    List<String> receipts = new ArrayList<>();
    for (List<?> partition : partitions) {
      receipts.add(write(sink, attempt(receipts.size()).among(partitions.length), partition));
    }
    sink.commit(receipts);
  }

  String write(Sink sink, int partition, List<?> records) throws IOException {
    return write(sink, attempt(partition), records);
  }

  private static String write(Sink sink, Attempt attempt, List<?> records) throws IOException {
    return ship(sink, Sink.class).write(new ArrayList<Object>(records).iterator(), attempt);
  }

  Attempt attempt(int partition) {
    return new Attempt(settings, partition);
  }

  /** The names in a folder, but for Hadoop's checksums. */
  static List<String> names(Path folder) throws IOException {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries
          .map(entry -> entry.getFileName().toString())
          .filter(name -> !name.endsWith(".crc"))
          .sorted()
          .toList();
    }
  }

  static List<String> numbered(String word, int count) {
    return IntStream.range(0, count).mapToObj(number -> word + number).toList();
  }

  static <T> T ship(T value, Class<T> type) throws IOException {
    return type.cast(
        Closures.deserialize(Closures.serialize(value), Application.class.getClassLoader()));
  }
}
