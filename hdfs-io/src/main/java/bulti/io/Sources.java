package bulti.io;

import bulti.core.function.Rethrow;
import bulti.core.function.Unary;
import bulti.core.plan.Source;
import bulti.core.task.TaskScope;
import bulti.io.binary.CheckpointSource;
import bulti.io.binary.FixedLengthSource;
import bulti.io.format.FormatSource;
import bulti.io.format.ObjectFiles;
import bulti.io.format.WholeFilesSource;
import bulti.io.read.FileLoader;
import bulti.io.read.InputPaths;
import bulti.io.read.InputSettings;
import bulti.io.read.SplitReader;
import bulti.io.store.HadoopStore;
import bulti.io.store.Store;
import bulti.io.text.TextRules;
import bulti.io.text.TextSource;
import bulti.io.text.WholeText;
import java.util.List;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * Makes sources. {@code paths} is a comma list of files, folders and globs. A pair is a {@link
 * Tuple2}. A configuration is copied at the call.
 */
public final class Sources {
  private Sources() {}

  /** Lines, as strings. */
  public static Source text(HadoopSetup hadoop, String paths, int minPartitions) {
    Store store = hadoop.storeFor(InputPaths.split(paths));
    return new TextSource(store, paths, minPartitions, hadoop.settings());
  }

  /** Pairs of a file's path and its text. */
  public static Source wholeTextFiles(HadoopSetup hadoop, String paths, int minPartitions) {
    int partitions = Math.max(1, minPartitions);
    return new WholeFilesSource(
        hadoop.configuration(),
        paths,
        (files, bytes) -> (bytes + partitions - 1) / partitions,
        new WholeText(new TextRules(hadoop.settings(), "")),
        hadoop.settings());
  }

  /** Pairs of a file's path and what {@code wrapper} makes of its handle. */
  public static Source binaryFiles(
      HadoopSetup hadoop, String paths, int minPartitions, Unary<FileHandle, ?> wrapper) {
    long openCost = hadoop.settings().get(InputSettings.OPEN_COST_BYTES);
    long most = hadoop.settings().get(InputSettings.MAX_PARTITION_BYTES);
    int partitions = Math.max(1, minPartitions);
    return new WholeFilesSource(
        hadoop.configuration(),
        paths,
        (files, bytes) ->
            Math.min(most, Math.max(openCost, (bytes + files * openCost) / partitions)),
        new Handles(wrapper),
        hadoop.settings());
  }

  /** Byte arrays of one length. */
  public static Source binaryRecords(HadoopSetup hadoop, String paths, int recordLength) {
    Store store = hadoop.storeFor(InputPaths.split(paths));
    return new FixedLengthSource(store, paths, recordLength, hadoop.settings());
  }

  /** As the other, on the file systems that {@code job} describes. */
  public static Source binaryRecords(
      HadoopSetup hadoop, Configuration job, String paths, int recordLength) {
    return new FixedLengthSource(new HadoopStore(job), paths, recordLength, hadoop.settings());
  }

  /** Pairs of Writables, of the classes that each file names. */
  public static Source sequenceFile(HadoopSetup hadoop, String paths, int minPartitions) {
    return oldApiFile(hadoop, paths, FormatJobs.sequenceFileInput(), minPartitions);
  }

  /** The records that {@link Sinks#objectFile}, or Spark, wrote. */
  public static Source objectFile(HadoopSetup hadoop, String paths, int minPartitions) {
    return ObjectFiles.over((FormatSource) sequenceFile(hadoop, paths, minPartitions));
  }

  /** The partitions that {@link Sinks#checkpoint} wrote. */
  public static Source checkpoint(HadoopSetup hadoop, String folder) {
    return new CheckpointSource(hadoop.storeFor(List.of(folder)), folder);
  }

  /** The pairs that a format of {@code org.apache.hadoop.mapred} reads from files. */
  public static Source oldApiFile(
      HadoopSetup hadoop, String paths, Class<?> format, int minPartitions) {
    return oldApiFile(hadoop, hadoop.configuration(), paths, format, minPartitions);
  }

  /** The same, under a configuration of the caller's. */
  public static Source oldApiFile(
      HadoopSetup hadoop, Configuration base, String paths, Class<?> format, int minPartitions) {
    Configuration job = FormatJobs.reading(base, paths);
    return FormatSource.oldApi(job, paths, format, minPartitions, hadoop.settings());
  }

  /** The pairs that a format of {@code org.apache.hadoop.mapred} reads, as {@code job} directs. */
  public static Source oldApi(
      HadoopSetup hadoop, Configuration job, Class<?> format, int minPartitions) {
    return FormatSource.oldApi(job, null, format, minPartitions, hadoop.settings());
  }

  /** The pairs that a format of {@code org.apache.hadoop.mapreduce} reads from files. */
  public static Source newApiFile(
      HadoopSetup hadoop, Configuration job, String paths, Class<?> format) {
    return FormatSource.newApi(FormatJobs.reading(job, paths), paths, format, hadoop.settings());
  }

  /**
   * The pairs that a format of {@code org.apache.hadoop.mapreduce} reads, as {@code job} directs.
   */
  public static Source newApi(HadoopSetup hadoop, Configuration job, Class<?> format) {
    return FormatSource.newApi(job, null, format, hadoop.settings());
  }

  /**
   * The partitions of a source that reads through a format, each with one record: a pair of its
   * input split and an iterator over its pairs.
   */
  public static Source withInputSplit(Source source) {
    return ((FormatSource) source).withInputSplit();
  }

  private record Handles(Unary<FileHandle, ?> wrapper) implements FileLoader {
    @Override
    public SplitReader<Tuple2<String, Object>> load(
        HadoopStore store, String file, TaskScope scope) {
      return new SplitReader<>(file, scope) {
        private boolean loaded;

        @Override
        protected @Nullable Tuple2<String, Object> fetch() {
          if (loaded) {
            return null;
          }
          loaded = true;
          try {
            return new Tuple2<>(
                file, Objects.requireNonNull(wrapper.call(new FileHandle(store, file))));
          } catch (Exception e) {
            throw Rethrow.unchecked(e);
          }
        }
      };
    }
  }
}
