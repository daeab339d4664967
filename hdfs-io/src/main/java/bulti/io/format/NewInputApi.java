package bulti.io.format;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.JobID;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.CombineFileSplit;
import org.apache.hadoop.mapreduce.task.JobContextImpl;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** The input formats of {@code org.apache.hadoop.mapreduce}. */
record NewInputApi(Class<?> format) implements InputApi {
  @Override
  public Class<?> readerOwner() {
    return ownerOf("createRecordReader", InputSplit.class, TaskAttemptContext.class);
  }

  @Override
  public List<Piece> splits(JobConf job) throws IOException, InterruptedException {
    List<Piece> pieces = new ArrayList<>();
    JobID id = JobID.forName(job.get(MRJobConfig.ID));
    for (InputSplit split : newFormat(job).getSplits(new JobContextImpl(job, id))) {
      pieces.add(new Piece(split, split.getLength(), split.getLocations()));
    }
    return pieces;
  }

  @Override
  public Reader open(Object split, JobConf attempt) throws IOException, InterruptedException {
    TaskAttemptContext context =
        new TaskAttemptContextImpl(attempt, MapReduceJobs.attemptOf(attempt));
    RecordReader<?, ?> reader = newFormat(attempt).createRecordReader((InputSplit) split, context);
    // Each file of a combined split has a reader of its own, so a new object proves nothing.
    boolean combined = split instanceof CombineFileSplit;
    OwnCopies keys = new OwnCopies(combined);
    OwnCopies values = new OwnCopies(combined);
    return new Reader() {
      private boolean begun;

      @Override
      public @Nullable Tuple2<@Nullable Object, @Nullable Object> next()
          throws IOException, InterruptedException {
        // Not before, so that a reader that fails to initialize is closed like any other.
        if (!begun) {
          begun = true;
          reader.initialize((InputSplit) split, context);
        }
        return reader.nextKeyValue()
            ? new Tuple2<>(keys.of(reader.getCurrentKey()), values.of(reader.getCurrentValue()))
            : null;
      }

      @Override
      public void close() throws IOException {
        reader.close();
      }
    };
  }

  private InputFormat<?, ?> newFormat(JobConf job) {
    return (InputFormat<?, ?>) ReflectionUtils.newInstance(format, job);
  }
}
