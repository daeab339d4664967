package bulti.io.format;

import bulti.core.closure.ResolvingInput;
import java.io.IOException;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.OutputFormat;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;

/** The output formats of {@code org.apache.hadoop.mapreduce}. */
final class NewOutputApi implements OutputApi {
  private final TaskAttemptContext attempt;
  private final OutputFormat<@Nullable Object, @Nullable Object> format;
  private final OutputCommitter committer;

  @SuppressWarnings("unchecked") // The format's types are the application's promise.
  NewOutputApi(JobConf configuration) throws IOException, InterruptedException {
    attempt = new TaskAttemptContextImpl(configuration, MapReduceJobs.attemptOf(configuration));
    try {
      format =
          (OutputFormat<@Nullable Object, @Nullable Object>)
              ReflectionUtils.newInstance(attempt.getOutputFormatClass(), configuration);
    } catch (ClassNotFoundException e) {
      throw ResolvingInput.explainMissing(e);
    }
    committer = format.getOutputCommitter(attempt);
  }

  @Override
  public JobContext job() {
    return attempt;
  }

  @Override
  public TaskAttemptContext attempt() {
    return attempt;
  }

  @Override
  public OutputCommitter committer() {
    return committer;
  }

  @Override
  public @Nullable Path folder() {
    return committer instanceof FileOutputCommitter files ? files.getOutputPath() : null;
  }

  @Override
  public @Nullable Path plainAttemptFolder() throws IOException {
    return committer.getClass() == FileOutputCommitter.class
        ? ((FileOutputCommitter) committer).getWorkPath()
        : null;
  }

  @Override
  public void checkOutputSpecs() throws IOException, InterruptedException {
    format.checkOutputSpecs(attempt);
  }

  @Override
  public Writer newWriter() throws IOException, InterruptedException {
    RecordWriter<@Nullable Object, @Nullable Object> writer = format.getRecordWriter(attempt);
    return new Writer() {
      @Override
      public void write(@Nullable Object key, @Nullable Object value)
          throws IOException, InterruptedException {
        writer.write(key, value);
      }

      @Override
      public void close() throws IOException, InterruptedException {
        writer.close(attempt);
      }
    };
  }
}
