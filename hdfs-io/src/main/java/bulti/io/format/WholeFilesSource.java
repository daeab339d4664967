package bulti.io.format;

import bulti.core.log.Log;
import bulti.core.plan.Source;
import bulti.core.plan.Split;
import bulti.core.settings.Settings;
import bulti.core.task.TaskScope;
import bulti.io.read.FileLoader;
import bulti.io.read.InputSettings;
import bulti.io.read.Records;
import bulti.io.store.HadoopErrors;
import bulti.io.store.HadoopStore;
import com.google.common.collect.Iterators;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.CombineFileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.CombineFileSplit;
import org.apache.hadoop.mapreduce.task.JobContextImpl;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** A pair for each file: its path, and a value made of it. Files on one host share partitions. */
public final class WholeFilesSource implements Source {
  private static final long serialVersionUID = 1;

  private final HadoopStore store;
  private final FileLoader loader;
  private final transient Sizing sizing;
  private final transient Settings settings;

  /** The files at the input paths of {@code job}. */
  public WholeFilesSource(Configuration job, Sizing sizing, FileLoader loader, Settings settings) {
    this.store = new HadoopStore(job);
    this.loader = loader;
    this.sizing = sizing;
    this.settings = settings;
  }

  /** Decides how many bytes make a partition. */
  @FunctionalInterface
  public interface Sizing {
    long partitionBytes(int files, long totalBytes);
  }

  @Override
  public List<? extends Split> splits() throws IOException {
    Jobs jobs = new Jobs(store);
    JobContext job = new JobContextImpl(jobs.forJob(), jobs.id());
    List<Split> splits = new ArrayList<>();
    try {
      for (InputSplit combined : new Combiner(job, sizing).getSplits(job)) {
        CombineFileSplit split = (CombineFileSplit) combined;
        splits.add(
            new Batch(
                Stream.of(split.getPaths()).map(Path::toString).toList(),
                split.getLength(),
                Stream.of(split.getLocations())
                    .filter(host -> !host.equals("localhost"))
                    .toList()));
      }
    } catch (IOException e) {
      if (!HadoopErrors.isInvalidInput(e) || !settings.get(InputSettings.IGNORE_MISSING_FILES)) {
        throw e;
      }
      Log.of(WholeFilesSource.class).warn("Skipping missing input. " + e.getMessage());
    }
    return splits;
  }

  @Override
  public Iterator<Tuple2<String, Object>> read(Split split, TaskScope scope) {
    Batch batch = (Batch) split;
    scope.metrics().inputBytes += batch.bytes();
    return Iterators.concat(
        Iterators.transform(batch.files().iterator(), file -> new OneFile(file, scope)));
  }

  private record Batch(List<String> files, long bytes, List<String> hosts) implements Split {}

  private final class OneFile extends Records<Tuple2<String, Object>> {
    private boolean loaded;

    OneFile(String file, TaskScope scope) {
      super(file, scope);
    }

    @Override
    protected void open() {}

    @Override
    protected @Nullable Tuple2<String, Object> fetch() throws IOException {
      if (loaded) {
        return null;
      }
      loaded = true;
      return new Tuple2<>(name, loader.load(store, name));
    }

    @Override
    protected void release() {}
  }

  /** Only groups files. It lists them once, since the size of a group depends on the listing. */
  private static final class Combiner extends CombineFileInputFormat<Void, Void> {
    private final List<FileStatus> files;

    Combiner(JobContext job, Sizing sizing) throws IOException {
      files = super.listStatus(job);
      files.removeIf(FileStatus::isDirectory);
      long total = files.stream().mapToLong(FileStatus::getLen).sum();
      setMaxSplitSize(sizing.partitionBytes(files.size(), total));
    }

    @Override
    protected List<FileStatus> listStatus(JobContext job) {
      return files;
    }

    @Override
    protected boolean isSplitable(JobContext job, Path file) {
      return false;
    }

    @Override
    public RecordReader<Void, Void> createRecordReader(InputSplit split, TaskAttemptContext task) {
      throw new UnsupportedOperationException("The source reads the files itself.");
    }
  }
}
