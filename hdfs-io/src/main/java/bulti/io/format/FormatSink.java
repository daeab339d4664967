package bulti.io.format;

import bulti.core.function.Rethrow;
import bulti.core.plan.Sink;
import bulti.core.task.TaskScope;
import bulti.io.commit.Author;
import bulti.io.commit.OutputFolder;
import bulti.io.commit.WriteMode;
import bulti.io.store.HadoopStore;
import com.google.common.base.Throwables;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.UnsupportedFileSystemException;
import org.apache.hadoop.mapred.FileAlreadyExistsException;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.JobStatus;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * Writes pairs through an output format.
 *
 * <p>Where the format's committer is Hadoop's ordinary one, an {@link OutputFolder} does its work,
 * publishing by receipt. Any other committer is run as MapReduce would run it, and a subclass of
 * the ordinary one only once the folder has checked what it is about to publish.
 *
 * <p>Committers always see algorithm 1, since under 2 each task overwrites what it finds.
 */
public final class FormatSink implements Sink {
  private static final long serialVersionUID = 1;
  private static final String ALGORITHM = FileOutputCommitter.FILEOUTPUTCOMMITTER_ALGORITHM_VERSION;

  private final HadoopStore store;
  private final MapReduceJobs jobs;
  private final boolean newApi;
  private final PairEncoding encoding;
  private final transient WriteMode mode;
  private final transient Author author;
  private transient @Nullable OutputApi driverSide;

  // These are settled by open, before the sink is shipped.
  private @Nullable OutputFolder folder;
  private boolean byReceipt;
  private boolean keepsTasksApart;

  /** A sink for the format, classes and path that {@code job} names. */
  public FormatSink(
      Configuration job, boolean newApi, PairEncoding encoding, WriteMode mode, Author author) {
    Configuration own = new Configuration(job);
    SiteCommitters.replaceAbsent(own, newApi);
    this.store = new HadoopStore(own);
    this.jobs = new MapReduceJobs(store);
    this.newApi = newApi;
    this.encoding = encoding;
    this.mode = mode;
    this.author = author;
  }

  @Override
  public void open() throws IOException {
    try {
      JobConf job = configurationFor(0, 0);
      OutputApi output = outputOnDriver(job);
      Path path = output.folder();
      byReceipt = output.plainAttemptFolder() != null;
      if (path != null && !byReceipt) {
        keepsTasksApart = true;
        output = outputFor(configurationFor(0, 0));
      }
      OutputFolder claimed =
          path == null ? null : OutputFolder.of(store, path.toString(), mode, author);
      // A format that overrides this check to accept an existing folder means to add to it.
      if (claimed != null && !claimed.tryVacate()) {
        output.checkOutputSpecs();
        claimed = claimed.shared();
      } else if (mode == WriteMode.CREATE) {
        output.checkOutputSpecs();
      } else if (claimed == null && mode.overwrites()) {
        requireNothingToOverwrite(output);
      }
      if (claimed != null) {
        claimed.claim();
      }
      folder = claimed;
      driverSide = output;
      if (!byReceipt) {
        setUpJob(output);
      }
    } catch (InterruptedException e) {
      throw FormatSource.interrupted(e);
    }
  }

  @Override
  public String write(Iterator<@Nullable Object> records, TaskScope scope) throws IOException {
    JobConf attempt = configurationFor(scope.identity().partition(), scope.identity().id());
    Iterator<? extends @Nullable Object> pairs = encoding.encode(records, attempt, scope.metrics());
    try {
      OutputApi output = outputFor(attempt);
      return byReceipt
          ? writeForReceipt(pairs, output, scope)
          : writeAndCommit(pairs, output, scope);
    } catch (InterruptedException e) {
      throw FormatSource.interrupted(e);
    }
  }

  @Override
  public boolean allowsRewrite() {
    return byReceipt;
  }

  @Override
  public void commit(List<String> receipts) throws IOException {
    OutputApi output = Objects.requireNonNull(driverSide);
    OutputFolder.JobCommit committer = () -> output.committer().commitJob(output.job());
    if (folder == null) {
      committer.run();
    } else if (byReceipt) {
      // Only Bulti's own formats encode their pairs.
      folder.commit(receipts, encoding != PairEncoding.AS_THEY_ARE);
    } else if (mode.overwrites() || store.configuration().getInt(ALGORITHM, 1) == 2) {
      folder.publishBefore(committer, receipts);
    } else {
      folder.commitThrough(committer, receipts);
    }
  }

  @Override
  public void abort() throws IOException {
    OutputApi output = Objects.requireNonNull(driverSide);
    if (folder == null) {
      output.committer().abortJob(output.job(), JobStatus.State.FAILED);
    } else if (byReceipt) {
      folder.abort();
    } else if (folder.isHeld()) {
      folder.rollBack();
      folder.abortThrough(() -> output.committer().abortJob(output.job(), JobStatus.State.FAILED));
      folder.abort();
      folder.removeIfEmpty();
    }
  }

  private OutputApi outputOnDriver(JobConf job) throws IOException, InterruptedException {
    try {
      return outputFor(job);
    } catch (IOException | RuntimeException e) {
      // A missing connector also shows as its missing committer. The store says it better.
      String path = job.get(FileOutputFormat.OUTDIR);
      if (path != null
          && (e instanceof UnsupportedFileSystemException
              || Throwables.getRootCause(e) instanceof ClassNotFoundException)) {
        store.qualify(path);
      }
      throw e;
    }
  }

  private static void requireNothingToOverwrite(OutputApi output)
      throws IOException, InterruptedException {
    try {
      output.checkOutputSpecs();
    } catch (FileAlreadyExistsException e) {
      throw new IOException(
          "%s, and cannot be overwritten safely, since %s publishes files in its own way. Remove it."
              .formatted(e.getMessage(), output.committer().getClass().getName()),
          e);
    }
  }

  private void setUpJob(OutputApi output) throws IOException {
    try {
      output.committer().setupJob(output.job());
    } catch (IOException | RuntimeException e) {
      undo(this::abort, e);
      throw e;
    }
  }

  private String writeForReceipt(
      Iterator<? extends @Nullable Object> pairs, OutputApi output, TaskScope scope)
      throws IOException, InterruptedException {
    OutputFolder target = Objects.requireNonNull(folder);
    Path work = Objects.requireNonNull(output.plainAttemptFolder());
    String receipt = target.folderReceipt(work.toString());
    try {
      writeAll(pairs, output, scope);
      target.requireHeld();
      return store.exists(work.toString()) ? receipt : "";
    } catch (Throwable failure) {
      target.discard(receipt, failure);
      throw failure;
    }
  }

  private String writeAndCommit(
      Iterator<? extends @Nullable Object> pairs, OutputApi output, TaskScope scope)
      throws IOException, InterruptedException {
    output.committer().setupTask(output.attempt());
    try {
      writeAll(pairs, output, scope);
      if (output.committer().needsTaskCommit(output.attempt())) {
        scope.requireCommitRight();
        output.committer().commitTask(output.attempt());
      }
      return committedFolder(output);
    } catch (Throwable failure) {
      undo(() -> output.committer().abortTask(output.attempt()), failure);
      throw failure;
    }
  }

  /** The receipt for the folder where Hadoop's committer keeps a task's files, if it is in use. */
  private String committedFolder(OutputApi output) throws IOException {
    Path root = output.folder();
    if (folder == null || root == null) {
      return "";
    }
    String committed = FileOutputCommitter.getCommittedTaskPath(output.attempt(), root).toString();
    return store.exists(committed) ? folder.folderReceipt(committed) : "";
  }

  private static void writeAll(
      Iterator<? extends @Nullable Object> pairs, OutputApi output, TaskScope scope)
      throws IOException, InterruptedException {
    long before = bytesWrittenByThread();
    OutputApi.Writer writer = output.newWriter();
    try {
      pairs.forEachRemaining(
          record -> writeOne((Tuple2<?, ?>) Objects.requireNonNull(record), writer, scope));
    } catch (Throwable failure) {
      // A writer that listens for failures learns that what it closes is not whole.
      scope.fail(failure);
      undo(writer::close, failure);
      throw failure;
    }
    writer.close();
    scope.metrics().outputBytes += bytesWrittenByThread() - before;
  }

  private static void writeOne(Tuple2<?, ?> pair, OutputApi.Writer writer, TaskScope scope) {
    if (scope.isCancelled()) {
      throw new CancellationException("The task was cancelled while it wrote.");
    }
    try {
      writer.write(pair._1(), pair._2());
    } catch (IOException | InterruptedException e) {
      throw Rethrow.unchecked(e);
    }
    scope.metrics().outputRecords++;
  }

  @SuppressWarnings("deprecation") // Its successor has no figures by thread.
  private static long bytesWrittenByThread() {
    long bytes = 0;
    for (FileSystem.Statistics system : FileSystem.getAllStatistics()) {
      bytes += system.getThreadStatistics().getBytesWritten();
    }
    return bytes;
  }

  private static void undo(AutoCloseable cleanup, Throwable failure) {
    try {
      cleanup.close();
    } catch (Exception e) {
      failure.addSuppressed(e);
    }
  }

  private JobConf configurationFor(int partition, long attempt) throws IOException {
    // The new API puts the type's letter in the names of files.
    JobConf job = jobs.forAttempt(newApi ? TaskType.REDUCE : TaskType.MAP, partition, attempt);
    job.setInt(ALGORITHM, 1);
    if (keepsTasksApart) {
      // The committer publishes every task in the folder of this number, a dead job's too.
      job.setInt(MRJobConfig.APPLICATION_ATTEMPT_ID, jobs.id().getId());
    }
    return job;
  }

  private OutputApi outputFor(JobConf attempt) throws IOException, InterruptedException {
    return newApi ? new NewOutputApi(attempt) : new OldOutputApi(attempt);
  }
}
