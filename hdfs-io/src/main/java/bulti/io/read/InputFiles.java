package bulti.io.read;

import bulti.core.log.Log;
import bulti.core.settings.Settings;
import bulti.io.commit.CommitRecovery;
import bulti.io.store.HadoopErrors;
import bulti.io.store.Store;
import bulti.io.store.Store.Entry;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;

/** Finds the files that a list of paths names, by the rules of Hadoop's file input formats. */
public final class InputFiles {
  private static final String RECURSIVE = "mapreduce.input.fileinputformat.input.dir.recursive";
  private static final String IGNORE_FOLDERS =
      "mapreduce.input.fileinputformat.input.dir.nonrecursive.ignore.subdirs";
  private static final String TO_RECURSE =
      "To read folders within folders, use a glob or set spark.hadoop." + RECURSIVE + "=true.";

  private final Store store;
  private final CommitRecovery settled;
  private final Reader reader;
  private final Predicate<String> filter;
  private final List<Entry> files = new ArrayList<>();
  private final List<String> skippedFolders = new ArrayList<>();

  /** The kinds of reader, as far as they differ in finding files. */
  public enum Reader {
    /** Throws the exception of {@code org.apache.hadoop.mapred} for a missing path. */
    OLD_API,
    /** Throws that of {@code org.apache.hadoop.mapreduce}. */
    NEW_API,
    /**
     * Does so too, passes over a folder within a folder as Spark does, and refuses an open file.
     */
    WHOLE_FILES
  }

  private InputFiles(Store store, Reader reader) {
    this.store = store;
    this.settled = new CommitRecovery(store);
    this.reader = reader;
    this.filter = store.inputFilter();
  }

  /** The files, in the order of the paths and then by name. */
  public static List<Entry> find(Store store, String paths, Reader reader, Settings settings)
      throws IOException {
    InputFiles found = new InputFiles(store, reader);
    List<IOException> problems = new ArrayList<>();
    for (String glob : InputPaths.globs(store, paths)) {
      List<Entry> matches = found.settled.match(glob);
      if (matches == null) {
        problems.add(new IOException("Input path does not exist: " + store.qualify(glob)));
      } else if (!found.addMatches(matches, glob)) {
        String why = matches.isEmpty() ? "" : ". Names that begin with _ or . are skipped";
        if (matches.isEmpty() && (glob.contains("[") || glob.contains("{"))) {
          why = ". If a bracket or brace is part of a name, put a backslash before it";
        }
        problems.add(
            new IOException("Input Pattern " + store.qualify(glob) + " matches 0 files" + why));
      }
    }
    if (!problems.isEmpty()) {
      IOException failure = HadoopErrors.invalidInput(problems, reader != Reader.OLD_API);
      if (!settings.get(InputSettings.IGNORE_MISSING_FILES)) {
        throw failure;
      }
      Log.of(InputFiles.class).warn("Skipping missing input. " + failure.getMessage());
    }
    if (!found.skippedFolders.isEmpty()) {
      int more = found.skippedFolders.size() - 1;
      String folders = found.skippedFolders.get(0) + (more == 0 ? "" : " and " + more + " more");
      Log.of(InputFiles.class).warn("Skipping the folder " + folders + ". " + TO_RECURSE);
    }
    return found.files;
  }

  /** Whether {@code hadoop fs -put} or {@code -cp} has yet to finish what has this name. */
  public static boolean isUnfinishedCopy(String name) {
    return name.endsWith("._COPYING_");
  }

  public static void warnOfUnfinishedCopy(String path) {
    Log.of(InputFiles.class).warn("Skipping " + path + ", which is still being copied.");
  }

  /** The failure of a reader that cannot tell how much of an open file is whole. */
  public static IOException stillOpen(String path) {
    return new BadInputException(
        path
            + " is still open, and being written. Wait for its writer, or if that has died, run"
            + " hdfs debug recoverLease -path on the file.");
  }

  private boolean addMatches(List<Entry> matches, String glob) throws IOException {
    boolean any = false;
    for (Entry match : matches) {
      if (isInput(match)) {
        any = true;
        if (match.isFolder()) {
          addFolder(match);
        } else if (glob.endsWith(match.name()) || !skipsUnfinishedCopy(match)) {
          addFile(match);
        }
      }
    }
    return any;
  }

  private void addFolder(Entry folder) throws IOException {
    for (Entry entry : settled.list(folder.path())) {
      if (!isInput(entry) || skipsUnfinishedCopy(entry)) {
        continue;
      }
      if (!entry.isFolder()) {
        addFile(entry);
      } else if (isOn(RECURSIVE)) {
        addFolder(entry);
      } else if (!isOn(IGNORE_FOLDERS)) {
        if (reader != Reader.WHOLE_FILES) {
          throw new IOException("Not a file: " + entry.path() + ". " + TO_RECURSE);
        }
        skippedFolders.add(entry.path());
      }
    }
  }

  private void addFile(Entry file) throws IOException {
    if (!file.isOpen()) {
      files.add(file);
    } else if (reader == Reader.WHOLE_FILES) {
      throw stillOpen(file.path());
    } else {
      files.add(Objects.requireNonNullElse(store.status(file.path()), file));
    }
  }

  private static boolean skipsUnfinishedCopy(Entry entry) {
    boolean skips = isUnfinishedCopy(entry.name());
    if (skips) {
      warnOfUnfinishedCopy(entry.path());
    }
    return skips;
  }

  private boolean isInput(Entry entry) {
    return !Store.isHidden(entry.name()) && filter.test(entry.path());
  }

  private boolean isOn(String key) {
    return Boolean.parseBoolean(store.option(key, "false").strip());
  }
}
