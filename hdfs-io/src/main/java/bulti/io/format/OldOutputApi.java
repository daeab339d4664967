package bulti.io.format;

import bulti.io.commit.PartFileSink;
import java.io.IOException;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.FileOutputCommitter;
import org.apache.hadoop.mapred.FileOutputFormat;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.JobContext;
import org.apache.hadoop.mapred.JobContextImpl;
import org.apache.hadoop.mapred.OutputCommitter;
import org.apache.hadoop.mapred.OutputFormat;
import org.apache.hadoop.mapred.RecordWriter;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapred.TaskAttemptContext;
import org.apache.hadoop.mapred.TaskAttemptContextImpl;
import org.apache.hadoop.mapred.TaskAttemptID;
import org.jspecify.annotations.Nullable;

/** The output formats of {@code org.apache.hadoop.mapred}. */
final class OldOutputApi implements OutputApi {
  private final JobConf configuration;
  private final TaskAttemptID id;
  private final TaskAttemptContext attempt;
  private final OutputCommitter committer;

  OldOutputApi(JobConf configuration) {
    this.configuration = configuration;
    this.id = MapReduceJobs.attemptOf(configuration);
    this.attempt = new TaskAttemptContextImpl(configuration, id);
    this.committer = configuration.getOutputCommitter();
  }

  @Override
  public JobContext job() {
    return new JobContextImpl(configuration, id.getJobID());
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
    // Formats for databases get this committer too, and often a path that means nothing to them.
    return committer instanceof FileOutputCommitter
            && configuration.getOutputFormat() instanceof FileOutputFormat<?, ?>
        ? FileOutputFormat.getOutputPath(configuration)
        : null;
  }

  @Override
  public @Nullable Path plainAttemptFolder() throws IOException {
    return committer.getClass() == FileOutputCommitter.class && folder() != null
        ? ((FileOutputCommitter) committer).getTaskAttemptPath(attempt)
        : null;
  }

  @Override
  public void checkOutputSpecs() throws IOException {
    configuration.getOutputFormat().checkOutputSpecs(fileSystem(), configuration);
  }

  @Override
  @SuppressWarnings("unchecked") // The format's types are the application's promise.
  public Writer newWriter() throws IOException {
    Path work = plainAttemptFolder();
    if (work != null) {
      FileOutputFormat.setWorkOutputPath(configuration, work);
    }
    OutputFormat<@Nullable Object, @Nullable Object> format = configuration.getOutputFormat();
    String name = PartFileSink.partName(id.getTaskID().getId());
    RecordWriter<@Nullable Object, @Nullable Object> writer =
        format.getRecordWriter(fileSystem(), configuration, name, Reporter.NULL);
    return new Writer() {
      @Override
      public void write(@Nullable Object key, @Nullable Object value) throws IOException {
        writer.write(key, value);
      }

      @Override
      public void close() throws IOException {
        writer.close(Reporter.NULL);
      }
    };
  }

  private FileSystem fileSystem() throws IOException {
    Path folder = FileOutputFormat.getOutputPath(configuration);
    return folder == null ? FileSystem.get(configuration) : folder.getFileSystem(configuration);
  }
}
