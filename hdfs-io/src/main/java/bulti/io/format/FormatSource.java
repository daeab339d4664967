package bulti.io.format;

import bulti.core.log.Log;
import bulti.core.plan.Source;
import bulti.core.plan.Split;
import bulti.core.settings.Settings;
import bulti.core.task.TaskScope;
import bulti.io.compress.Endings;
import bulti.io.read.InputSettings;
import bulti.io.read.Records;
import bulti.io.store.HadoopErrors;
import bulti.io.store.HadoopStore;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** The pairs that an input format reads. */
public final class FormatSource implements Source {
  private static final long serialVersionUID = 1;

  private final HadoopStore store;
  private final Jobs jobs;
  private final InputApi api;
  private final transient Settings settings;
  private transient @Nullable List<FormatSplit> splits;

  private FormatSource(Configuration job, InputApi api, Settings settings) {
    this.store = new HadoopStore(job);
    this.jobs = new Jobs(store);
    this.api = api;
    this.settings = settings;
  }

  public static FormatSource oldApi(
      Configuration job, Class<?> format, int minPartitions, Settings settings) {
    return new FormatSource(job, new OldInputApi(format, minPartitions), settings);
  }

  public static FormatSource newApi(Configuration job, Class<?> format, Settings settings) {
    return new FormatSource(job, new NewInputApi(format), settings);
  }

  /** The same partitions, each with one record: its input split, and an iterator over its pairs. */
  public Source withInputSplit() {
    return new WithInputSplit(this);
  }

  @Override
  public synchronized List<? extends Split> splits() throws IOException {
    if (splits == null) {
      boolean keepsEmpty = !settings.get(InputSettings.IGNORE_EMPTY_SPLITS);
      List<FormatSplit> found = new ArrayList<>();
      for (InputApi.Piece piece : pieces()) {
        // Formats for databases and the like often report no length, and yet have records.
        if (piece.length() > 0 || keepsEmpty || !isOfFiles(piece.split())) {
          found.add(new FormatSplit(piece));
        }
      }
      splits = found;
    }
    return splits;
  }

  @Override
  public Records<Tuple2<@Nullable Object, @Nullable Object>> read(Split split, TaskScope scope)
      throws IOException {
    return open((FormatSplit) split, scope);
  }

  private Pairs open(FormatSplit split, TaskScope scope) throws IOException {
    JobConf attempt = jobs.forAttempt(TaskType.MAP, scope.spec().partition(), scope.spec().id());
    return new Pairs(split.restore(attempt), split.length(), attempt, scope);
  }

  private List<InputApi.Piece> pieces() throws IOException {
    try {
      return api.splits(jobs.forJob());
    } catch (InterruptedException e) {
      throw interrupted(e);
    } catch (IOException e) {
      if (!HadoopErrors.isInvalidInput(e) || !settings.get(InputSettings.IGNORE_MISSING_FILES)) {
        throw e;
      }
      Log.of(FormatSource.class).warn("Skipping missing input. " + e.getMessage());
      return List.of();
    }
  }

  static IOException interrupted(InterruptedException cause) {
    Thread.currentThread().interrupt();
    IOException failure = new InterruptedIOException();
    failure.initCause(cause);
    return failure;
  }

  private static boolean isOfFiles(Object split) {
    return split instanceof FileSplit
        || split instanceof org.apache.hadoop.mapred.FileSplit
        || split instanceof org.apache.hadoop.mapreduce.lib.input.CombineFileSplit;
  }

  private static @Nullable FileSplit asFileSplit(Object split) {
    if (split instanceof org.apache.hadoop.mapred.FileSplit old) {
      return new FileSplit(old.getPath(), old.getStart(), old.getLength(), new String[0]);
    }
    return split instanceof FileSplit file ? file : null;
  }

  private boolean readsSequenceFiles() {
    return org.apache.hadoop.mapred.SequenceFileInputFormat.class.isAssignableFrom(api.format())
        || org.apache.hadoop.mapreduce.lib.input.SequenceFileInputFormat.class.isAssignableFrom(
            api.format());
  }

  private final class Pairs extends Records<Tuple2<@Nullable Object, @Nullable Object>> {
    private final Object split;
    private final long length;
    private final JobConf attempt;
    private InputApi.@Nullable Reader reader;

    Pairs(Object split, long length, JobConf attempt, TaskScope scope) {
      super(split.toString(), scope);
      this.split = split;
      this.length = length;
      this.attempt = attempt;
    }

    @Override
    protected void open() throws IOException {
      FileSplit file = asFileSplit(split);
      if (file != null) {
        name = file.getPath().toString();
      }
      try {
        reader = api.open(split, attempt);
      } catch (InterruptedException e) {
        throw interrupted(e);
      }
    }

    @Override
    protected @Nullable Tuple2<@Nullable Object, @Nullable Object> fetch() throws IOException {
      try {
        Tuple2<@Nullable Object, @Nullable Object> pair = Objects.requireNonNull(reader).next();
        if (pair == null) {
          checkEnding();
          metrics.inputBytes += Math.max(0, length);
        }
        return pair;
      } catch (InterruptedException e) {
        throw interrupted(e);
      }
    }

    @Override
    protected void release() throws IOException {
      if (reader != null) {
        reader.close();
      }
    }

    private void checkEnding() throws IOException {
      FileSplit file = asFileSplit(split);
      if (file == null
          || file.getLength() == 0
          || !(readsSequenceFiles() || name.endsWith(".bz2"))) {
        return;
      }
      Path path = file.getPath();
      long end = file.getStart() + file.getLength();
      if (end != path.getFileSystem(attempt).getFileStatus(path).getLen()) {
        return;
      }
      if (readsSequenceFiles()) {
        Endings.checkSequenceFile(path, end, attempt);
      } else {
        Endings.checkBzip2(path, end, attempt);
      }
    }
  }

  private record WithInputSplit(FormatSource source) implements Source {
    @Override
    public List<? extends Split> splits() throws IOException {
      return source.splits();
    }

    @Override
    public Iterator<Tuple2<Object, Object>> read(Split split, TaskScope scope) throws IOException {
      Pairs pairs = source.open((FormatSplit) split, scope);
      return List.of(new Tuple2<Object, Object>(pairs.split, pairs)).iterator();
    }
  }
}
