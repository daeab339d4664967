package bulti.io;

import bulti.core.plan.Sink;
import bulti.io.binary.CheckpointSink;
import bulti.io.commit.OutputFolder;
import bulti.io.commit.OutputSettings;
import bulti.io.commit.WriteMode;
import bulti.io.format.FormatSink;
import bulti.io.format.ObjectFiles;
import bulti.io.format.PairEncoding;
import bulti.io.format.SiteCommitters;
import bulti.io.format.WritableEncoding;
import bulti.io.store.Store;
import bulti.io.text.TextSink;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Makes sinks. A pair is a {@link Tuple2}. A configuration is copied at the call. */
public final class Sinks {
  private static final String COMPRESS = "mapreduce.output.fileoutputformat.compress";
  private static final String DEFAULT_CODEC = "org.apache.hadoop.io.compress.DefaultCodec";
  private static final String ORDINARY_COMMITTER = "org.apache.hadoop.mapred.FileOutputCommitter";

  private Sinks() {}

  /** The folder for a sink that a higher module defines. */
  public static OutputFolder folder(HadoopSetup hadoop, String path, WriteMode mode) {
    return OutputFolder.of(hadoop.storeFor(List.of(path)), path, mode, hadoop.author());
  }

  /** A line for each record. Without a codec, the configuration decides on compression. */
  public static Sink text(HadoopSetup hadoop, String folder, @Nullable Class<?> codec) {
    Store store = hadoop.storeFor(List.of(folder));
    if (!store.option(SiteCommitters.OLD_API, ORDINARY_COMMITTER).equals(ORDINARY_COMMITTER)) {
      Configuration job = FormatJobs.writingText(hadoop.configuration(), folder, codec);
      SiteCommitters.replaceAbsent(job, false);
      if (!ORDINARY_COMMITTER.equals(job.get(SiteCommitters.OLD_API))) {
        return format(hadoop, job, false, FormatJobs.lines());
      }
    }
    String codecName = null;
    if (codec != null) {
      codecName = codec.getName();
    } else if (Boolean.parseBoolean(store.option(COMPRESS, "false").strip())) {
      codecName = store.option(COMPRESS + ".codec", DEFAULT_CODEC).strip();
    }
    OutputFolder output = OutputFolder.of(store, folder, mode(hadoop), hadoop.author());
    return new TextSink(store, output, codecName);
  }

  /** Serializable records, in Spark's format. */
  public static Sink objectFile(HadoopSetup hadoop, String folder) {
    Configuration job = FormatJobs.writingSequenceFile(hadoop.configuration(), folder, null);
    return format(hadoop, job, false, ObjectFiles.encoding());
  }

  /** Pairs of Writables, strings, numbers, booleans or byte arrays. */
  public static Sink sequenceFile(HadoopSetup hadoop, String folder, @Nullable Class<?> codec) {
    Configuration job = FormatJobs.writingSequenceFile(hadoop.configuration(), folder, codec);
    return format(hadoop, job, false, new WritableEncoding());
  }

  /** Any records that could be shuffled, for {@link Sources#checkpoint}. */
  public static Sink checkpoint(HadoopSetup hadoop, String folder) {
    Store store = hadoop.storeFor(List.of(folder));
    return new CheckpointSink(
        new OutputFolder(store, folder, WriteMode.CREATE, true, hadoop.author()));
  }

  /** Pairs, through the format of {@code org.apache.hadoop.mapred} that {@code job} names. */
  public static Sink oldApi(HadoopSetup hadoop, Configuration job) {
    return format(hadoop, job, false, PairEncoding.AS_THEY_ARE);
  }

  /** Pairs, through the format of {@code org.apache.hadoop.mapreduce} that {@code job} names. */
  public static Sink newApi(HadoopSetup hadoop, Configuration job) {
    return format(hadoop, job, true, PairEncoding.AS_THEY_ARE);
  }

  private static Sink format(
      HadoopSetup hadoop, Configuration job, boolean newApi, PairEncoding encoding) {
    return new FormatSink(job, newApi, encoding, mode(hadoop), hadoop.author());
  }

  private static WriteMode mode(HadoopSetup hadoop) {
    return OutputSettings.mode(hadoop.settings());
  }
}
