package bulti.io;

import bulti.io.format.PairEncoding;
import bulti.io.text.LineWriter;
import com.google.common.collect.Iterators;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.FileOutputFormat;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.OutputFormat;
import org.apache.hadoop.mapred.SequenceFileInputFormat;
import org.apache.hadoop.mapred.SequenceFileOutputFormat;
import org.apache.hadoop.mapred.TextOutputFormat;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * Configures the jobs that formats run in. {@link Sources} and {@link Sinks} leave this to a class
 * apart, since the JVM would load Hadoop's classes to verify theirs.
 */
public final class FormatJobs {
  private FormatJobs() {}

  static Class<?> sequenceFileInput() {
    return SequenceFileInputFormat.class;
  }

  static Configuration reading(Configuration base, String paths) {
    JobConf job = new JobConf(base);
    FileInputFormat.setInputPaths(job, paths);
    return job;
  }

  /** A job that writes files through a format of {@code org.apache.hadoop.mapred}. */
  @SuppressWarnings("rawtypes") // Hadoop declares the format's class with a raw type.
  public static Configuration writingOld(
      Configuration base,
      String folder,
      Class<?> keyClass,
      Class<?> valueClass,
      Class<?> format,
      @Nullable Class<?> codec) {
    JobConf job = writing(base, folder, keyClass, valueClass);
    job.setOutputFormat(format.asSubclass(OutputFormat.class));
    if (codec != null) {
      FileOutputFormat.setOutputCompressorClass(job, codec.asSubclass(CompressionCodec.class));
      SequenceFileOutputFormat.setOutputCompressionType(job, SequenceFile.CompressionType.BLOCK);
    }
    return job;
  }

  /** The same, for {@code org.apache.hadoop.mapreduce}. */
  public static Configuration writingNew(
      Configuration base, String folder, Class<?> keyClass, Class<?> valueClass, Class<?> format) {
    JobConf job = writing(base, folder, keyClass, valueClass);
    job.setClass(
        MRJobConfig.OUTPUT_FORMAT_CLASS_ATTR,
        format,
        org.apache.hadoop.mapreduce.OutputFormat.class);
    return job;
  }

  static Configuration writingSequenceFile(
      Configuration base, String folder, @Nullable Class<?> codec) {
    return writingOld(
        base,
        folder,
        NullWritable.class,
        BytesWritable.class,
        SequenceFileOutputFormat.class,
        codec);
  }

  static Configuration writingText(Configuration base, String folder, @Nullable Class<?> codec) {
    return writingOld(base, folder, NullWritable.class, Text.class, TextOutputFormat.class, codec);
  }

  static PairEncoding lines() {
    return (records, attempt, metrics) ->
        Iterators.transform(
            records,
            record -> new Tuple2<>(NullWritable.get(), new Text(LineWriter.lineOf(record))));
  }

  private static JobConf writing(
      Configuration base, String folder, Class<?> keyClass, Class<?> valueClass) {
    JobConf job = new JobConf(base);
    job.setOutputKeyClass(keyClass);
    job.setOutputValueClass(valueClass);
    FileOutputFormat.setOutputPath(job, new Path(folder));
    return job;
  }
}
