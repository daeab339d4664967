package bulti.io.store;

import bulti.io.compress.Endings;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.BlockLocation;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.LocatedFileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.PathFilter;
import org.apache.hadoop.fs.RemoteIterator;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.io.compress.BZip2Codec;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.apache.hadoop.io.compress.SplittableCompressionCodec;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;

/** Any file system that Hadoop has a class for. */
public final class HadoopStore implements Store {
  private static final long serialVersionUID = 1;

  private final ShippedConfiguration configuration;
  private transient @Nullable CompressionCodecFactory codecs;

  /** A store that has the configuration as it is now. */
  public HadoopStore(Configuration configuration) {
    this.configuration = new ShippedConfiguration(configuration);
  }

  static HadoopStore unconfigured() {
    Configuration configuration = new Configuration(false);
    configuration.setInt("io.file.buffer.size", 64 << 10);
    return new HadoopStore(configuration);
  }

  /** The configuration, which threads share: copy it before changing it. */
  public Configuration configuration() {
    return configuration.get();
  }

  /** A file's content, decompressed if its name ends as a codec's files do. */
  public InputStream openUnpacked(String file) throws IOException {
    CompressionCodec codec = codec(file);
    if (codec instanceof BZip2Codec) {
      long length = system(file).getFileStatus(new Path(file)).getLen();
      Endings.checkBzip2(new Path(file), length, configuration());
    }
    InputStream stored = open(file, 0);
    try {
      return codec == null ? stored : codec.createInputStream(stored);
    } catch (IOException | RuntimeException e) {
      stored.close();
      throw e;
    }
  }

  public @Nullable CompressionCodec codec(String file) {
    return codecs().getCodec(new Path(file));
  }

  @Override
  public String option(String key, String fallback) {
    return configuration().get(key, fallback);
  }

  @Override
  public String qualify(String path) throws IOException {
    return system(path).makeQualified(new Path(path)).toString();
  }

  @Override
  public @Nullable List<Entry> match(String pattern) throws IOException {
    FileSystem system = system(pattern);
    FileStatus[] found = system.globStatus(new Path(pattern));
    if (found == null) {
      return null;
    }
    List<Entry> entries = new ArrayList<>();
    for (FileStatus status : found) {
      entries.add(
          describe(
              status,
              status.isFile() ? system.getFileBlockLocations(status, 0, status.getLen()) : null));
    }
    return entries;
  }

  @Override
  public List<Entry> list(String folder) throws IOException {
    List<Entry> entries = new ArrayList<>();
    RemoteIterator<LocatedFileStatus> found = system(folder).listLocatedStatus(new Path(folder));
    while (found.hasNext()) {
      LocatedFileStatus status = found.next();
      entries.add(describe(status, status.getBlockLocations()));
    }
    entries.sort(Comparator.comparing(Entry::path));
    return entries;
  }

  @Override
  public Predicate<String> inputFilter() {
    Class<? extends PathFilter> type =
        configuration().getClass("mapreduce.input.pathFilter.class", null, PathFilter.class);
    if (type == null) {
      return path -> true;
    }
    PathFilter filter = ReflectionUtils.newInstance(type, configuration());
    return path -> filter.accept(new Path(path));
  }

  @Override
  public boolean exists(String path) throws IOException {
    return system(path).exists(new Path(path));
  }

  @Override
  public FSDataInputStream open(String file, long offset) throws IOException {
    FSDataInputStream in = system(file).open(new Path(file));
    try {
      if (offset > 0) {
        in.seek(offset);
      }
      return in;
    } catch (IOException e) {
      in.close();
      throw e;
    }
  }

  @Override
  public Places places(String file) {
    return new PositionedReads(this, file);
  }

  @Override
  public Packing packing(String file) {
    CompressionCodec codec = codec(file);
    if (codec == null) {
      return Packing.PLAIN;
    }
    return codec instanceof SplittableCompressionCodec ? Packing.SPLITTABLE : Packing.SOLID;
  }

  @Override
  public OutputStream create(String file) throws IOException {
    FileSystem system = system(file);
    Path path = new Path(file);
    if (!(system instanceof LocalFileSystem || system instanceof DistributedFileSystem)) {
      // Few other file systems can refuse to create the folders above a file.
      return system.create(path, false);
    }
    return system.createNonRecursive(
        path,
        false,
        configuration().getInt("io.file.buffer.size", 4096),
        system.getDefaultReplication(path),
        system.getDefaultBlockSize(path),
        null);
  }

  @Override
  public void createFolders(String folder) throws IOException {
    if (!system(folder).mkdirs(new Path(folder))) {
      throw new IOException("The folder " + folder + " cannot be created.");
    }
  }

  @Override
  public void rename(String from, String to) throws IOException {
    if (!system(from).rename(new Path(from), new Path(to))) {
      throw new IOException(from + " cannot be renamed to " + to + ".");
    }
  }

  @Override
  public void delete(String path) throws IOException {
    if (!system(path).delete(new Path(path), true) && exists(path)) {
      throw new IOException(path + " cannot be deleted.");
    }
  }

  @Override
  public void deleteIfEmpty(String folder) throws IOException {
    FileSystem system = system(folder);
    try {
      if (system.listStatus(new Path(folder)).length == 0) {
        system.delete(new Path(folder), false);
      }
    } catch (IOException e) {
      // Others may have removed it, or put something in it, since it was listed.
      if (exists(folder) && system.listStatus(new Path(folder)).length == 0) {
        throw e;
      }
    }
  }

  @Override
  public HadoopStore hadoop() {
    return this;
  }

  FileSystem system(String path) throws IOException {
    return new Path(path).getFileSystem(configuration());
  }

  private synchronized CompressionCodecFactory codecs() {
    if (codecs == null) {
      codecs = new CompressionCodecFactory(configuration());
    }
    return codecs;
  }

  private static Entry describe(FileStatus status, BlockLocation @Nullable [] locations)
      throws IOException {
    List<Block> blocks = new ArrayList<>();
    if (locations != null) {
      for (BlockLocation block : locations) {
        blocks.add(new Block(block.getOffset(), block.getLength(), List.of(block.getHosts())));
      }
    }
    String path = status.getPath().toString();
    return new Entry(path, status.isDirectory(), status.getLen(), status.getBlockSize(), blocks);
  }
}
