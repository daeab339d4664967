package bulti.io.format;

import bulti.core.log.Log;
import bulti.core.plan.Source;
import bulti.core.plan.Split;
import bulti.core.settings.Settings;
import bulti.core.task.TaskScope;
import bulti.io.commit.CommitRecovery;
import bulti.io.compress.Endings;
import bulti.io.read.BadInputException;
import bulti.io.read.InputFiles;
import bulti.io.read.InputPaths;
import bulti.io.read.InputSettings;
import bulti.io.read.SplitReader;
import bulti.io.store.FileVersion;
import bulti.io.store.HadoopErrors;
import bulti.io.store.HadoopStore;
import bulti.io.store.MarkingFileSystem;
import bulti.io.store.Store;
import bulti.io.store.Store.Entry;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** The pairs that an input format reads. */
public final class FormatSource implements Source {
  private static final long serialVersionUID = 1;

  private final HadoopStore store;
  private final MapReduceJobs jobs;
  private final InputApi api;
  private final transient @Nullable String paths;
  private final transient Settings settings;
  private transient @Nullable List<FormatSplit> splits;

  private FormatSource(Configuration job, @Nullable String paths, InputApi api, Settings settings) {
    this.store = new HadoopStore(job);
    this.jobs = new MapReduceJobs(store);
    this.paths = paths;
    this.api = api;
    this.settings = settings;
  }

  /** With {@code paths} as the user gave them, or null if only {@code job} names the input. */
  public static FormatSource oldApi(
      Configuration job,
      @Nullable String paths,
      Class<?> format,
      int minPartitions,
      Settings settings) {
    return new FormatSource(job, paths, new OldInputApi(format, minPartitions), settings);
  }

  /** With {@code paths} as for {@link #oldApi}. */
  public static FormatSource newApi(
      Configuration job, @Nullable String paths, Class<?> format, Settings settings) {
    return new FormatSource(job, paths, new NewInputApi(format), settings);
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
      List<InputApi.Piece> pieces = withoutUnfinishedCopies(pieces());
      // The paths in other formats' splits need not be those of files.
      Map<String, FileVersion> versions =
          readsFiles() ? SplitFiles.versions(store, pieces) : Map.of();
      for (InputApi.Piece piece : pieces) {
        // Formats for databases and the like often report no length, and yet have records.
        if (piece.length() > 0 || keepsEmpty || SplitFiles.of(piece.split()).isEmpty()) {
          found.add(new FormatSplit(piece, versions));
        }
      }
      splits = found;
    }
    return splits;
  }

  @Override
  public SplitReader<Tuple2<@Nullable Object, @Nullable Object>> read(Split split, TaskScope scope)
      throws IOException {
    return open((FormatSplit) split, scope);
  }

  private Pairs open(FormatSplit split, TaskScope scope) throws IOException {
    JobConf attempt =
        jobs.forAttempt(TaskType.MAP, scope.identity().partition(), scope.identity().id());
    return new Pairs(split, split.restore(attempt), attempt, scope);
  }

  private List<InputApi.Piece> pieces() throws IOException {
    JobConf job = jobs.forJob();
    if (paths != null && readsFiles()) {
      FileInputFormat.setInputPaths(
          job, InputPaths.globs(store, paths).stream().map(Path::new).toArray(Path[]::new));
    }
    if (readsFiles()) {
      CommitRecovery recovery = new CommitRecovery(store);
      for (Path input : FileInputFormat.getInputPaths(job)) {
        // This also names a missing connector better than the format would.
        recovery.settleAround(store.qualify(input.toString()));
      }
    }
    try {
      return api.splits(job);
    } catch (InterruptedException e) {
      throw interrupted(e);
    } catch (IOException e) {
      if (!HadoopErrors.isInvalidInput(e) || !settings.get(InputSettings.IGNORE_MISSING_FILES)) {
        throw e;
      }
      Log.of(FormatSource.class).warn("Skipping missing input. " + e.getMessage());
      return piecesThatExist(job);
    }
  }

  private List<InputApi.Piece> piecesThatExist(JobConf job) throws IOException {
    List<Path> present = new ArrayList<>();
    for (Path glob : FileInputFormat.getInputPaths(job)) {
      List<Entry> matches = store.match(glob.toString());
      if (matches != null && !matches.stream().map(Entry::name).allMatch(Store::isHidden)) {
        present.add(glob);
      }
    }
    if (present.isEmpty()) {
      return List.of();
    }
    FileInputFormat.setInputPaths(job, present.toArray(Path[]::new));
    try {
      return api.splits(job);
    } catch (InterruptedException e) {
      throw interrupted(e);
    }
  }

  private List<InputApi.Piece> withoutUnfinishedCopies(List<InputApi.Piece> pieces)
      throws IOException {
    List<InputApi.Piece> kept = new ArrayList<>();
    Set<String> skipped = new HashSet<>();
    for (InputApi.Piece piece : pieces) {
      List<FileSplit> files = SplitFiles.of(piece.split());
      List<String> copies =
          files.stream()
              .map(FileSplit::getPath)
              .filter(path -> InputFiles.isUnfinishedCopy(path.getName()))
              .filter(path -> paths == null || !paths.contains(path.getName()))
              .map(Path::toString)
              .toList();
      if (copies.isEmpty()) {
        kept.add(piece);
      } else if (copies.size() < files.size()) {
        throw new BadInputException(
            copies.get(0) + " is still being copied. Wait for the copy, or delete it.");
      } else {
        copies.stream().filter(skipped::add).forEach(InputFiles::warnOfUnfinishedCopy);
      }
    }
    return kept;
  }

  static IOException interrupted(InterruptedException cause) {
    Thread.currentThread().interrupt();
    IOException failure = new InterruptedIOException();
    failure.initCause(cause);
    return failure;
  }

  private boolean readsFiles() {
    return FileInputFormat.class.isAssignableFrom(api.format())
        || org.apache.hadoop.mapreduce.lib.input.FileInputFormat.class.isAssignableFrom(
            api.format());
  }

  private boolean readsSequenceFiles() {
    return org.apache.hadoop.mapred.SequenceFileInputFormat.class.isAssignableFrom(api.format())
        || org.apache.hadoop.mapreduce.lib.input.SequenceFileInputFormat.class.isAssignableFrom(
            api.format());
  }

  private final class Pairs extends SplitReader<Tuple2<@Nullable Object, @Nullable Object>> {
    private final FormatSplit planned;
    private final Object split;
    private final List<FileSplit> files;
    private final JobConf attempt;
    private InputApi.@Nullable Reader reader;
    private boolean isUnpacked;
    private boolean hadRecord;

    Pairs(FormatSplit planned, Object split, JobConf attempt, TaskScope scope) {
      super(split.toString(), scope);
      this.planned = planned;
      this.split = split;
      this.files = SplitFiles.of(split);
      this.attempt = attempt;
    }

    @Override
    protected String reached(long number) {
      return split + " as far as record " + number;
    }

    @Override
    protected void open() throws IOException {
      Settings here = scope.executor().settings();
      for (FileSplit file : files) {
        name = file.getPath().toString();
        planned.checkUnchanged(store, name);
        store.requireCodec(name);
        if (here.get(InputSettings.IGNORE_CORRUPT_FILES) || isBzip2(file)) {
          MarkingFileSystem.install(attempt, file.getPath());
        }
        int maxRatio = here.get(InputSettings.TEXT_MAX_UNPACK_RATIO);
        reader = TextFormats.open(api, file, store, attempt, maxRatio);
      }
      if (files.size() != 1) {
        name = split.toString();
      }
      isUnpacked = reader != null;
      try {
        reader = isUnpacked ? reader : api.open(split, attempt);
      } catch (InterruptedException e) {
        throw interrupted(e);
      }
    }

    /**
     * Only the failures of files are marked. And until it has given a record, a reader that throws
     * an unchecked exception more likely lacks a library or a setting.
     */
    @Override
    protected boolean isDamage(Throwable failure) {
      return !files.isEmpty()
          && (hadRecord || failure instanceof IOException)
          && super.isDamage(failure);
    }

    @Override
    protected @Nullable Tuple2<@Nullable Object, @Nullable Object> fetch() throws IOException {
      try {
        Tuple2<@Nullable Object, @Nullable Object> pair = Objects.requireNonNull(reader).next();
        if (pair == null) {
          checkEnding();
          metrics.inputBytes += Math.max(0, planned.length());
        }
        hadRecord = true;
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
      for (FileSplit file : files) {
        Path path = file.getPath();
        long end = file.getStart() + file.getLength();
        if (isUnpacked
            || file.getLength() == 0
            || !(readsSequenceFiles() || isBzip2(file))
            || end != path.getFileSystem(attempt).getFileStatus(path).getLen()) {
          continue;
        }
        if (readsSequenceFiles()) {
          Endings.checkSequenceFile(path, end, attempt);
        } else {
          Endings.checkBzip2(path, end, attempt);
        }
      }
    }

    private static boolean isBzip2(FileSplit file) {
      return file.getPath().getName().toLowerCase(Locale.ROOT).endsWith(".bz2");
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
