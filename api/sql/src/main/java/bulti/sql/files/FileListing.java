package bulti.sql.files;

import bulti.io.commit.CommitRecovery;
import bulti.io.read.InputFiles;
import bulti.io.read.InputPaths;
import bulti.io.store.Store;
import bulti.io.store.Store.Entry;
import bulti.sql.error.SqlException;
import bulti.sql.files.format.FormatOptions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.fs.GlobPattern;

/** The files at and below some paths, but for the hidden ones. */
final class FileListing {
  private final Store store;
  private final CommitRecovery settled;
  private final Predicate<String> isWanted;
  private final ModifiedWithin period;
  private final Set<String> roots = new LinkedHashSet<>();
  private final List<Entry> files = new ArrayList<>();
  private final Set<String> named = new HashSet<>();

  FileListing(Store store, List<String> paths, FormatOptions options) throws IOException {
    this.store = store;
    this.settled = new CommitRecovery(store);
    String names = options.find("pathGlobFilter");
    this.isWanted = names == null ? name -> true : new GlobPattern(names)::matches;
    this.period = new ModifiedWithin(store, options);
    for (String path : paths) {
      if (path.isEmpty()) {
        throw SqlException.analysis("PATH_NOT_FOUND", "The path to read is an empty string.");
      }
      add(InputPaths.glob(store, path));
    }
  }

  static String folderOf(String path) {
    return path.substring(0, Math.max(0, path.lastIndexOf('/')));
  }

  /** The folders that were named, and those of the files that were. */
  Set<String> roots() {
    return roots;
  }

  /** The files and folders that the paths name or match. */
  Set<String> named() {
    return named;
  }

  List<Entry> files() {
    return files;
  }

  /** Whether a path named this file, or its own folder. */
  boolean isNamed(Entry file) {
    return named.contains(file.path()) || named.contains(folderOf(file.path()));
  }

  private void add(String glob) throws IOException {
    List<Entry> matches = settled.match(glob);
    if (matches == null || matches.isEmpty()) {
      throw SqlException.analysis(
          "PATH_NOT_FOUND", "Path does not exist: " + store.qualify(glob) + ".");
    }
    for (Entry match : matches) {
      boolean spelledOut = (glob + "/").contains(match.name() + "/");
      if (spelledOut || isData(match)) {
        String path = StringUtils.stripEnd(match.path(), "/");
        named.add(path);
        roots.add(match.isFolder() ? path : folderOf(path));
        add(match);
      }
    }
  }

  private void add(Entry entry) throws IOException {
    if (entry.isFolder()) {
      for (Entry child : settled.list(entry.path())) {
        if (isData(child)) {
          add(child);
        }
      }
    } else if (isWanted.test(entry.name()) && period.holds(entry)) {
      files.add(
          entry.isOpen() ? Objects.requireNonNullElse(store.status(entry.path()), entry) : entry);
    }
  }

  /** A partition column's name may begin with an underscore. */
  private static boolean isData(Entry entry) {
    String name = entry.name();
    if (InputFiles.isUnfinishedCopy(name)) {
      InputFiles.warnOfUnfinishedCopy(entry.path());
      return false;
    }
    return !Store.isHidden(name) || (name.startsWith("_") && name.contains("="));
  }
}
