package bulti.io;

import bulti.core.plan.Sink;
import bulti.io.commit.OutputFolder;
import bulti.io.commit.OutputSettings;
import bulti.io.commit.WriteMode;
import bulti.io.store.Store;
import bulti.io.text.TextSink;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.lib.MultipleTextOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;
import scala.Tuple2;

/** The ways to save rows of text, each on a {@link WatchedFileSystem}. */
enum Saves {
  JDK_TEXT,
  HADOOP_TEXT,
  NEW_API,
  VERSION_TWO,
  /** A row {@code name=value} goes to the file {@code name}, with {@code %} for the part's name. */
  BY_NAME,
  FLAT_TEXT,
  FLAT_BY_NAME,
  SIMPLE_TEXT;

  static final String VERSION = "mapreduce.fileoutputcommitter.algorithm.version";

  /** A save that has been opened, and has written a partition for each of the rows. */
  Written write(Path folder, boolean exclusive, String... rows) throws IOException {
    return write(folder, exclusive, Map.of(), rows);
  }

  Written write(Path folder, boolean exclusive, Map<String, String> properties, String... rows)
      throws IOException {
    Application application =
        new Application("spark.hadoop.validateOutputSpecs", String.valueOf(exclusive));
    return write(application, folder, properties, rows);
  }

  /** The same, with this value of the setting that allows overwriting. */
  Written overwrite(Path folder, String mode, String... rows) throws IOException {
    return write(new Application(OutputSettings.OVERWRITE.key(), mode), folder, Map.of(), rows);
  }

  Written write(
      Application application, Path folder, Map<String, String> properties, String... rows)
      throws IOException {
    Sink sink = sink(application, folder, properties);
    sink.open();
    List<String> receipts = new ArrayList<>();
    for (String row : rows) {
      Object record = name().endsWith("TEXT") ? row : new Tuple2<>(row, null);
      receipts.add(
          application.write(sink, receipts.size(), row.isEmpty() ? List.of() : List.of(record)));
    }
    return new Written(application, sink, receipts);
  }

  private Sink sink(Application application, Path folder, Map<String, String> properties) {
    HadoopSetup hadoop = application.hadoop;
    String path = folder.toString();
    if (this == JDK_TEXT) {
      Store store = WatchedFileSystem.localStore();
      WriteMode mode = OutputSettings.mode(application.settings);
      return new TextSink(store, OutputFolder.of(store, path, mode, hadoop.author()), null);
    }
    Configuration job = hadoop.configuration();
    WatchedFileSystem.install(
        switch (this) {
          case FLAT_TEXT, FLAT_BY_NAME -> WatchedFileSystem.Flat.class;
          case SIMPLE_TEXT -> WatchedFileSystem.Simple.class;
          default -> WatchedFileSystem.class;
        },
        job);
    job.setInt(VERSION, this == VERSION_TWO ? 2 : 1);
    properties.forEach(job::set);
    return switch (this) {
      case NEW_API, VERSION_TWO ->
          Sinks.newApi(
              hadoop,
              FormatJobs.writingNew(job, path, Text.class, Text.class, TextOutputFormat.class));
      case BY_NAME, FLAT_BY_NAME ->
          Sinks.oldApi(
              hadoop, FormatJobs.writingOld(job, path, Text.class, Text.class, ByName.class, null));
      default -> application.textSink(folder);
    };
  }

  /** Every file below the folder with its content, but for checksums. */
  static Map<String, String> files(Path folder) throws IOException {
    Map<String, String> files = new TreeMap<>();
    try (Stream<Path> all = Files.exists(folder) ? Files.walk(folder) : Stream.empty()) {
      for (Path file : all.filter(Files::isRegularFile).toList()) {
        if (!file.toString().endsWith(".crc")) {
          files.put(
              folder.relativize(file).toString(),
              Files.readString(file, StandardCharsets.ISO_8859_1).strip());
        }
      }
    }
    return files;
  }

  /** What a reader of the folder and its subfolders finds. */
  static List<String> rows(Path folder) throws IOException {
    return files(folder).entrySet().stream()
        .filter(file -> !file.getKey().startsWith("_"))
        .map(Map.Entry::getValue)
        .toList();
  }

  record Written(Application application, Sink sink, List<String> receipts) {
    /** Commits as the driver does. */
    void commit() throws IOException {
      try {
        sink.commit(receipts);
      } catch (IOException failure) {
        try {
          sink.abort();
        } catch (IOException e) {
          failure.addSuppressed(e);
        }
        throw failure;
      }
    }
  }

  static final class ByName extends MultipleTextOutputFormat<String, String> {
    @Override
    protected String generateFileNameForKeyValue(String row, String value, String part) {
      return row.contains("=") ? row.split("=")[0].replace("%", part) : "day/" + part;
    }

    @Override
    protected String generateActualKey(String row, String value) {
      return row.substring(row.indexOf('=') + 1);
    }
  }
}
