package bulti.io.format;

import bulti.core.plan.Source;
import bulti.core.plan.Split;
import bulti.core.settings.Settings;
import bulti.core.task.TaskScope;
import bulti.io.read.FileLoader;
import bulti.io.read.InputFiles;
import bulti.io.store.HadoopStore;
import bulti.io.store.Store.Entry;
import com.google.common.collect.Iterators;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.BlockLocation;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.LocatedFileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.CombineFileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.CombineFileSplit;
import org.apache.hadoop.mapreduce.task.JobContextImpl;
import scala.Tuple2;

/** A pair for each file: its path, and a value made of it. Files on one host share partitions. */
public final class WholeFilesSource implements Source {
  private static final long serialVersionUID = 1;

  private final HadoopStore store;
  private final FileLoader loader;
  private final transient String paths;
  private final transient Sizing sizing;
  private final transient Settings settings;

  public WholeFilesSource(
      Configuration job, String paths, Sizing sizing, FileLoader loader, Settings settings) {
    this.store = new HadoopStore(job);
    this.paths = paths;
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
    MapReduceJobs jobs = new MapReduceJobs(store);
    JobContext job = new JobContextImpl(jobs.forJob(), jobs.id());
    List<FileStatus> files = new ArrayList<>();
    for (Entry file : InputFiles.find(store, paths, InputFiles.Reader.WHOLE_FILES, settings)) {
      files.add(statusOf(file));
    }
    List<Split> splits = new ArrayList<>();
    for (InputSplit combined : new Combiner(files, sizing).getSplits(job)) {
      CombineFileSplit split = (CombineFileSplit) combined;
      splits.add(
          new Batch(
              Stream.of(split.getPaths()).map(Path::toString).toList(),
              split.getLength(),
              Stream.of(split.getLocations()).filter(host -> !host.equals("localhost")).toList()));
    }
    return splits;
  }

  @Override
  public Iterator<Tuple2<String, Object>> read(Split split, TaskScope scope) {
    Batch batch = (Batch) split;
    scope.metrics().inputBytes += batch.bytes();
    return Iterators.concat(
        Iterators.transform(batch.files().iterator(), file -> loader.load(store, file, scope)));
  }

  private static FileStatus statusOf(Entry file) {
    return new LocatedFileStatus(
        new FileStatus(file.length(), false, 1, file.blockSize(), 0, new Path(file.path())),
        file.blocks().stream()
            .map(
                block ->
                    new BlockLocation(
                        null,
                        block.hosts().toArray(String[]::new),
                        block.topology().toArray(String[]::new),
                        block.start(),
                        block.length()))
            .toArray(BlockLocation[]::new));
  }

  private record Batch(List<String> files, long bytes, List<String> hosts) implements Split {}

  /** Only groups the files that it is given. */
  private static final class Combiner extends CombineFileInputFormat<Void, Void> {
    private final List<FileStatus> files;

    Combiner(List<FileStatus> files, Sizing sizing) {
      this.files = files;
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
