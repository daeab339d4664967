package bulti.io.commit;

import static bulti.io.store.Store.isHidden;

import bulti.io.commit.PartSeries.Member;
import bulti.io.store.Store;
import bulti.io.store.Store.Child;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What a commit will move, and what must make way for it. Planning changes nothing, so a save that
 * would lose or mix rows is refused while the folder is as it was.
 */
final class CommitPlan {
  private final Store store;
  private final String root;
  private final WriteMode mode;
  private final boolean gathers;
  private final int partitions;
  private final boolean writesPlainParts;

  private final List<List<Move>> levels = new ArrayList<>();
  private final List<List<Move>> gatherings = new ArrayList<>();
  private final List<String> replaced = new ArrayList<>();
  private final List<String> leftOver = new ArrayList<>();
  private final Map<String, Map<String, Child>> found = new HashMap<>();

  /**
   * A file or folder that a partition wrote.
   *
   * @param carried whether it arrives with the folder that holds it
   */
  record Staged(String name, String path, boolean isFolder, int partition, boolean carried) {}

  record Move(String from, String to) {}

  /**
   * Plans to publish {@code staged} in the folder that {@code staging} is in.
   *
   * @param writesPlainParts whether the format is known to write {@code part-NNNNN}, so that it
   *     replaces an earlier run's even if it has no partition
   */
  CommitPlan(
      Store store,
      Staging staging,
      WriteMode mode,
      List<Staged> staged,
      int partitions,
      boolean writesPlainParts)
      throws IOException {
    this.store = store;
    this.root = staging.output();
    this.mode = mode;
    // Where a rename is a copy, a second one costs too much.
    this.gathers = staging.isFenced();
    this.partitions = partitions;
    this.writesPlainParts = writesPlainParts;
    merge(root, root, staged, true, 0);
  }

  /** The entries of a folder that a partition wrote. */
  static List<Staged> contentOf(Store store, String folder, int partition, boolean carried)
      throws IOException {
    List<Staged> content = new ArrayList<>();
    for (Child entry : store.children(folder)) {
      content.add(
          new Staged(
              entry.name(), folder + "/" + entry.name(), entry.isFolder(), partition, carried));
    }
    return content;
  }

  /** The moves, in order, that put each new subfolder together, so that it arrives whole. */
  List<Move> gatherings() {
    return gatherings.stream().flatMap(List::stream).toList();
  }

  /** The moves by depth. Those of one level are independent of each other. */
  List<List<Move>> levels() {
    return levels;
  }

  /** All that must make way: the files that have the name of a new one, and those left over. */
  List<String> displaced() {
    List<String> displaced = new ArrayList<>(replaced);
    displaced.addAll(leftOver);
    return displaced;
  }

  /** Whether the folder held something of this name. */
  boolean found(String name) {
    return found.getOrDefault(root, Map.of()).containsKey(name);
  }

  /** The other parts of the run whose files are replaced. */
  List<String> leftOver() {
    return leftOver;
  }

  /** Whether readers would still find what they found when the plan was made. */
  boolean isUntouched() throws IOException {
    for (Map.Entry<String, Map<String, Child>> folder : found.entrySet()) {
      if (!visible(folder.getValue()).equals(visible(entries(folder.getKey())))) {
        return false;
      }
    }
    return true;
  }

  /**
   * Plans one folder, and says whether a file in or below it is replaced.
   *
   * @param site where the folder is while its entries are moved into it
   */
  private boolean merge(String folder, String site, List<Staged> staged, boolean exists, int depth)
      throws IOException {
    if (levels.size() == depth) {
      levels.add(new ArrayList<>());
      gatherings.add(new ArrayList<>());
    }
    Map<String, Child> present = new TreeMap<>();
    if (exists) {
      present = entries(folder);
      found.put(folder, present);
    }
    if (mode == WriteMode.OVERWRITE) {
      for (String name : present.keySet()) {
        if (!name.equals(Staging.NAME)) {
          replaced.add(folder + "/" + name);
        }
      }
      present = Map.of();
    }
    Map<String, List<Staged>> byName = new LinkedHashMap<>();
    for (Staged entry : staged) {
      byName.computeIfAbsent(entry.name(), name -> new ArrayList<>()).add(entry);
    }
    Set<String> replacing = new HashSet<>();
    for (Map.Entry<String, List<Staged>> sources : byName.entrySet()) {
      String name = sources.getKey();
      if (place(
          folder + "/" + name, site + "/" + name, sources.getValue(), present.get(name), depth)) {
        replacing.add(name);
      }
    }
    List<String> others = new ArrayList<>();
    for (String name : present.keySet()) {
      if (!byName.containsKey(name) && !isHidden(name)) {
        others.add(name);
      }
    }
    if (!others.isEmpty() && mode != WriteMode.APPEND) {
      findLeftOver(folder, staged, replacing, others);
    }
    return !replacing.isEmpty();
  }

  private boolean place(
      String target, String site, List<Staged> sources, @Nullable Child present, int depth)
      throws IOException {
    Staged first = sources.get(0);
    boolean folders = true;
    for (Staged source : sources) {
      folders &= source.isFolder();
    }
    if (!folders && sources.size() > 1 && !isHidden(first.name())) {
      // Hadoop would quietly keep one of them.
      throw new IOException("Several partitions wrote " + target + ". Give each its own name.");
    }
    boolean intoFolder = present != null && present.isFolder();
    if (intoFolder && !folders) {
      throw new IOException(
          target + " is a folder, and this save wrote a file of that name. Remove or rename it.");
    }
    if (intoFolder && mode == WriteMode.OVERWRITE_SUBFOLDERS && holdsFile(sources)) {
      intoFolder = false;
    }
    boolean replaces = present != null && !intoFolder;
    if (replaces) {
      replaced.add(target);
    }
    boolean arrives = site.equals(target);
    if (!intoFolder && !first.carried()) {
      (arrives ? levels : gatherings).get(depth).add(new Move(first.path(), site));
    }
    if (intoFolder || (folders && sources.size() > 1)) {
      List<Staged> content = new ArrayList<>();
      for (Staged source : sources) {
        boolean carried = !intoFolder && source.partition() == first.partition();
        content.addAll(contentOf(store, source.path(), source.partition(), carried));
      }
      String inner = gathers && arrives && !intoFolder ? first.path() : site;
      replaces |= merge(target, inner, content, intoFolder, depth + 1);
    }
    return replaces;
  }

  private boolean holdsFile(List<Staged> folders) throws IOException {
    for (Staged folder : folders) {
      for (Child entry : store.children(folder.path())) {
        if (!entry.isFolder() && !isHidden(entry.name())) {
          return true;
        }
      }
    }
    return false;
  }

  /** A save that replaces a file of a series is a rerun of it. Any other adds to the folder. */
  private void findLeftOver(
      String folder, List<Staged> staged, Set<String> replacing, List<String> others)
      throws IOException {
    Set<Member> written = new HashSet<>();
    Set<PartSeries> rerun = new HashSet<>();
    Set<PartSeries> numberedOtherwise = new HashSet<>();
    if (writesPlainParts && folder.equals(root)) {
      rerun.add(PartSeries.PLAIN);
    }
    for (Staged entry : staged) {
      Member part = PartSeries.parse(entry.name());
      if (part != null && part.number() != entry.partition()) {
        numberedOtherwise.add(part.series());
      } else if (part != null) {
        written.add(part);
        if (replacing.contains(entry.name())) {
          rerun.add(part.series());
        }
      }
    }
    for (String name : others) {
      Member part = PartSeries.parse(name);
      if (part != null && written.contains(part)) {
        rerun.add(part.series());
      }
    }
    rerun.removeAll(numberedOtherwise);
    for (String name : others) {
      Member part = PartSeries.parse(name);
      if (part == null || !rerun.contains(part.series())) {
        continue;
      }
      if (part.number() < partitions && !written.contains(part)) {
        // The partition may be empty now, or the program may mean to keep its earlier rows.
        throw wouldMix(folder + "/" + name);
      }
      leftOver.add(folder + "/" + name);
    }
  }

  static IOException wouldMix(String part) {
    return new IOException(
        "This save replaces some parts of an earlier one, and would leave "
            + part
            + " among its own. Remove the earlier parts, or save under other names.");
  }

  private Map<String, Child> entries(String folder) throws IOException {
    Map<String, Child> entries = new TreeMap<>();
    for (Child entry : store.children(folder)) {
      entries.put(entry.name(), entry);
    }
    return entries;
  }

  private static List<Child> visible(Map<String, Child> entries) {
    return entries.values().stream().filter(entry -> !isHidden(entry.name())).toList();
  }
}
