package bulti.io.format;

import bulti.io.read.InputFiles;
import bulti.io.store.FileVersion;
import bulti.io.store.Store;
import bulti.io.store.Store.Entry;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.lib.input.CombineFileSplit;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;

/** The files that an input format's splits are of. */
final class SplitFiles {
  /** For more files than this, listing their folder takes less than asking after each. */
  private static final int MOST_ASKED_SINGLY = 4;

  private SplitFiles() {}

  /** The stretches of files in a split of either API; none if it is not of files. */
  static List<FileSplit> of(Object split) {
    List<FileSplit> files = new ArrayList<>();
    if (split instanceof FileSplit file) {
      files.add(file);
    } else if (split instanceof org.apache.hadoop.mapred.FileSplit old) {
      files.add(new FileSplit(old.getPath(), old.getStart(), old.getLength(), new String[0]));
    } else if (split instanceof CombineFileSplit all) {
      for (int i = 0; i < all.getNumPaths(); i++) {
        files.add(new FileSplit(all.getPath(i), all.getOffset(i), all.getLength(i), new String[0]));
      }
    }
    return files;
  }

  /** The versions of the splits' files, by path. Fails for a file that is being written. */
  static Map<String, FileVersion> versions(Store store, List<InputApi.Piece> pieces)
      throws IOException {
    Map<Path, Set<String>> byFolder = new HashMap<>();
    for (InputApi.Piece piece : pieces) {
      for (FileSplit file : of(piece.split())) {
        Path path = file.getPath();
        byFolder.computeIfAbsent(path.getParent(), folder -> new HashSet<>()).add(path.toString());
      }
    }
    Map<String, FileVersion> versions = new HashMap<>();
    for (Map.Entry<Path, Set<String>> folder : byFolder.entrySet()) {
      for (Entry file : describe(store, folder.getKey(), folder.getValue())) {
        if (file.isOpen()) {
          throw InputFiles.stillOpen(file.path());
        }
        if (!file.isFolder()) {
          versions.put(file.path(), new FileVersion(file));
        }
      }
    }
    return versions;
  }

  private static List<Entry> describe(Store store, Path folder, Set<String> paths)
      throws IOException {
    if (paths.size() > MOST_ASKED_SINGLY) {
      return store.list(folder.toString()).stream()
          .filter(entry -> paths.contains(entry.path()))
          .toList();
    }
    List<Entry> entries = new ArrayList<>();
    for (String path : paths) {
      Entry entry = store.status(path);
      if (entry != null) {
        entries.add(entry);
      }
    }
    return entries;
  }
}
