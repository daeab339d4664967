package bulti.io.read;

import bulti.core.plan.Split;
import bulti.io.store.FileVersion;
import bulti.io.store.Store;
import bulti.io.store.Store.Block;
import bulti.io.store.Store.Entry;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A stretch of one file. Not a record, because those are slow to deserialize in a cold JVM. */
public final class FileRange implements Split {
  private static final long serialVersionUID = 1;

  /** A file's last range may be this much longer than the others, rather than leave a sliver. */
  private static final double SLACK = 1.1;

  private final String path;
  private final long start;
  private final long end;
  private final FileVersion version;
  private final boolean isOpen;
  private final transient @Nullable List<String> hosts;

  private FileRange(Entry file, FileVersion version, long start, long end) {
    this.path = file.path();
    this.start = start;
    this.end = end;
    this.version = version;
    this.isOpen = file.isOpen();
    this.hosts = hostsOf(file.blocks(), start, end);
  }

  private FileRange(FileRange around, long start, long end) {
    this.path = around.path;
    this.start = start;
    this.end = end;
    this.version = around.version;
    this.isOpen = around.isOpen;
    this.hosts = around.hosts;
  }

  public static FileRange whole(Entry file) {
    return of(file, 0, file.length());
  }

  public static FileRange of(Entry file, long start, long end) {
    return new FileRange(file, new FileVersion(file), start, end);
  }

  /** Cuts a file where Hadoop does. An empty file gives one empty range. */
  public static List<FileRange> cut(Entry file, long size) {
    List<FileRange> ranges = new ArrayList<>();
    FileVersion version = new FileVersion(file);
    long start = 0;
    for (; (double) (file.length() - start) / size > SLACK; start += size) {
      ranges.add(new FileRange(file, version, start, start + size));
    }
    ranges.add(new FileRange(file, version, start, file.length()));
    return ranges;
  }

  /** The {@code length} bytes that begin {@code offset} after this range's start. */
  public FileRange part(long offset, long length) {
    return new FileRange(this, start + offset, start + offset + length);
  }

  public String path() {
    return path;
  }

  public long start() {
    return start;
  }

  public long end() {
    return end;
  }

  public long length() {
    return end - start;
  }

  public boolean endsFile() {
    return end == version.length();
  }

  /** Whether a writer held the file open when it was listed. */
  public boolean wasOpen() {
    return isOpen;
  }

  /** The file's length when it was listed. */
  public long fileLength() {
    return version.length();
  }

  /** Fails if the file has since become one that this range does not fit. */
  public void checkUnchanged(Store store) throws IOException {
    version.check(store, path);
  }

  @Override
  public List<String> hosts() {
    return hosts == null ? List.of() : hosts;
  }

  @Override
  public String toString() {
    return path + ":" + start + "+" + length();
  }

  /** The hosts with most of the bytes, as many as a block has replicas. */
  private static List<String> hostsOf(List<Block> blocks, long start, long end) {
    if (blocks.isEmpty()) {
      return List.of();
    }
    int found =
        Collections.binarySearch(
            blocks,
            new Block(start, 0, List.of(), List.of()),
            Comparator.comparingLong(Block::start));
    Map<String, Long> held = new LinkedHashMap<>();
    int replicas = 0;
    for (Block block :
        blocks.subList(found >= 0 ? found : Math.max(0, -found - 2), blocks.size())) {
      if (block.start() >= end) {
        break;
      }
      long shared = Math.min(end, block.start() + block.length()) - Math.max(start, block.start());
      replicas = Math.max(replicas, block.hosts().size());
      block.hosts().forEach(host -> held.merge(host, shared, Long::sum));
    }
    // File systems that know no hosts say this one.
    held.remove("localhost");
    return held.entrySet().stream()
        .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
        .limit(replicas)
        .map(Map.Entry::getKey)
        .toList();
  }
}
