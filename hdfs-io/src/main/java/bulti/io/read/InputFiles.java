package bulti.io.read;

import bulti.core.log.Log;
import bulti.core.settings.Settings;
import bulti.io.store.HadoopErrors;
import bulti.io.store.Store;
import bulti.io.store.Store.Entry;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Finds the files that a list of paths names, by the rules of Hadoop's file input formats. */
public final class InputFiles {
  private static final String RECURSIVE = "mapreduce.input.fileinputformat.input.dir.recursive";
  private static final String IGNORE_FOLDERS =
      "mapreduce.input.fileinputformat.input.dir.nonrecursive.ignore.subdirs";

  private final Store store;
  private final Predicate<String> filter;
  private final List<Entry> files = new ArrayList<>();

  private InputFiles(Store store) {
    this.store = store;
    this.filter = store.inputFilter();
  }

  /** The paths in a comma list. A comma between braces is part of a glob. */
  public static List<String> patterns(String paths) {
    List<String> patterns = new ArrayList<>();
    int depth = 0;
    int start = 0;
    for (int i = 0; i < paths.length(); i++) {
      char letter = paths.charAt(i);
      if (letter == '{' || letter == '}') {
        depth += letter == '{' ? 1 : -1;
      } else if (letter == ',' && depth <= 0) {
        patterns.add(paths.substring(start, i));
        start = i + 1;
      }
    }
    patterns.add(paths.substring(start));
    return patterns;
  }

  /**
   * The files, in the order of the paths and then by name.
   *
   * @param newApi which of Hadoop's two APIs has its exception thrown for a missing path
   */
  public static List<Entry> find(Store store, String paths, boolean newApi, Settings settings)
      throws IOException {
    InputFiles found = new InputFiles(store);
    List<IOException> problems = new ArrayList<>();
    for (String pattern : patterns(paths)) {
      List<Entry> matches = store.match(pattern);
      if (matches == null) {
        problems.add(new IOException("Input path does not exist: " + store.qualify(pattern)));
      } else if (!found.addMatches(matches)) {
        String why = matches.isEmpty() ? "" : ". Names that begin with _ or . are skipped";
        problems.add(
            new IOException("Input Pattern " + store.qualify(pattern) + " matches 0 files" + why));
      }
    }
    if (!problems.isEmpty()) {
      IOException failure = HadoopErrors.invalidInput(problems, newApi);
      if (!settings.get(InputSettings.IGNORE_MISSING_FILES)) {
        throw failure;
      }
      Log.of(InputFiles.class).warn("Skipping missing input. " + failure.getMessage());
    }
    return found.files;
  }

  private boolean addMatches(List<Entry> matches) throws IOException {
    boolean any = false;
    for (Entry match : matches) {
      if (isInput(match)) {
        any = true;
        if (match.isFolder()) {
          addFolder(match);
        } else {
          files.add(match);
        }
      }
    }
    return any;
  }

  private void addFolder(Entry folder) throws IOException {
    for (Entry entry : store.list(folder.path())) {
      if (!isInput(entry)) {
        continue;
      }
      if (!entry.isFolder()) {
        files.add(entry);
      } else if (isOn(RECURSIVE)) {
        addFolder(entry);
      } else if (!isOn(IGNORE_FOLDERS)) {
        throw new IOException(
            "Not a file: "
                + entry.path()
                + ". To read folders within folders, use a glob or set spark.hadoop."
                + RECURSIVE
                + "=true.");
      }
    }
  }

  private boolean isInput(Entry entry) {
    String name = entry.name();
    return !name.startsWith("_") && !name.startsWith(".") && filter.test(entry.path());
  }

  private boolean isOn(String key) {
    return Boolean.parseBoolean(store.option(key, "false").strip());
  }
}
