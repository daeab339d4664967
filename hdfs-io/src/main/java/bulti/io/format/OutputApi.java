package bulti.io.format;

import java.io.IOException;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.jspecify.annotations.Nullable;

/** One attempt's output format, behind the differences between Hadoop's two APIs. */
interface OutputApi {
  JobContext job();

  TaskAttemptContext attempt();

  OutputCommitter committer();

  /** The folder that a committer of Hadoop's kind publishes in; null for other committers. */
  @Nullable Path folder();

  /** Where the attempt writes, if the committer would do no more than move its files from there. */
  @Nullable Path plainAttemptFolder() throws IOException;

  void checkOutputSpecs() throws IOException, InterruptedException;

  Writer newWriter() throws IOException, InterruptedException;

  /** Takes the pairs of one partition. */
  interface Writer {
    void write(@Nullable Object key, @Nullable Object value)
        throws IOException, InterruptedException;

    void close() throws IOException, InterruptedException;
  }
}
