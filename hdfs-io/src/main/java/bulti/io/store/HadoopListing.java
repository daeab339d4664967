package bulti.io.store;

import bulti.io.store.Store.Block;
import bulti.io.store.Store.Entry;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.apache.hadoop.fs.BlockLocation;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocatedFileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RemoteIterator;
import org.apache.hadoop.fs.viewfs.ViewFileSystem;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.hdfs.client.HdfsDataInputStream;
import org.apache.hadoop.hdfs.protocol.HdfsLocatedFileStatus;
import org.apache.hadoop.hdfs.protocol.LocatedBlocks;

/** Describes the files of a Hadoop file system. */
final class HadoopListing {
  private HadoopListing() {}

  static Entry describe(FileSystem system, FileStatus status) throws IOException {
    Path path = status.getPath();
    if (status.isDirectory()) {
      return entry(path, status, new BlockLocation[0]);
    }
    if (system instanceof DistributedFileSystem || system instanceof ViewFileSystem) {
      // Of the calls that give a file's blocks, this one also tells whether the file is open.
      Path target = target(system, path);
      LocatedFileStatus located = locate(system, target).next();
      return entry(path, located, located.getBlockLocations());
    }
    return entry(path, status, system.getFileBlockLocations(status, 0, status.getLen()));
  }

  /** A folder's entries, in order of name. */
  static List<Entry> list(FileSystem system, Path folder) throws IOException {
    Path target = target(system, folder);
    List<Entry> entries = new ArrayList<>();
    for (RemoteIterator<LocatedFileStatus> found = locate(system, target); found.hasNext(); ) {
      LocatedFileStatus status = found.next();
      Path path = status.getPath();
      if (!target.equals(folder)) {
        path = system.makeQualified(path.equals(target) ? folder : child(folder, path.getName()));
      }
      BlockLocation[] blocks = status.getBlockLocations();
      entries.add(entry(path, status, blocks == null ? new BlockLocation[0] : blocks));
    }
    entries.sort(Comparator.comparing(Entry::path));
    return entries;
  }

  /** Hadoop's own constructor takes what comes before a colon in the name for a scheme. */
  static Path child(Path folder, String name) {
    return new Path(folder, new Path(null, null, name));
  }

  /** The path behind a mount, since ViewFs hides what HDFS says of a file. */
  private static Path target(FileSystem system, Path path) throws IOException {
    return system instanceof ViewFileSystem ? system.resolvePath(path) : path;
  }

  private static RemoteIterator<LocatedFileStatus> locate(FileSystem system, Path target)
      throws IOException {
    return (system instanceof ViewFileSystem ? target.getFileSystem(system.getConf()) : system)
        .listLocatedStatus(target);
  }

  private static Entry entry(Path path, FileStatus status, BlockLocation[] locations)
      throws IOException {
    List<Block> blocks = new ArrayList<>();
    for (BlockLocation block : locations) {
      blocks.add(
          new Block(
              block.getOffset(),
              block.getLength(),
              List.of(block.getHosts()),
              List.of(block.getTopologyPaths())));
    }
    long identity = status.getModificationTime();
    boolean isOpen = false;
    if (status instanceof HdfsLocatedFileStatus file) {
      LocatedBlocks located = file.getLocatedBlocks();
      identity = file.getFileId();
      isOpen = located != null && located.isUnderConstruction();
    }
    return new Entry(
        path.toString(),
        status.isDirectory(),
        status.getLen(),
        status.getBlockSize(),
        blocks,
        identity,
        isOpen);
  }

  /** Only the DataNodes know how much of an open file's last block there is. */
  static Entry withFlushedLength(FileSystem system, Entry file) throws IOException {
    try (FSDataInputStream in = system.open(new Path(file.path()))) {
      long length =
          in instanceof HdfsDataInputStream hdfs ? hdfs.getVisibleLength() : file.length();
      return new Entry(
          file.path(), false, length, file.blockSize(), file.blocks(), file.identity(), true);
    }
  }
}
