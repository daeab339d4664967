package bulti.io.store;

import bulti.io.compress.AbsentCodecs;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.PathFilter;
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
    CloseRetries.giveWay(configuration);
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

  /** The codec that the ending of a file's name picks, if any. */
  public @Nullable CompressionCodec codec(String file) throws UnavailableException {
    requireCodec(file);
    return codecs().getCodec(new Path(file));
  }

  /** Fails if the file's ending belongs to a codec that no jar holds. */
  public void requireCodec(String file) throws UnavailableException {
    String absent = AbsentCodecs.forFile(configuration(), file);
    if (absent != null && codecs().getCodec(new Path(file)) == null) {
      throw new UnavailableException(
          "Its name asks for the codec "
              + absent
              + ", which io.compression.codecs lists but no jar holds. Add its jar with --jars.");
    }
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
    if (pattern.chars().noneMatch(letter -> "*?[{\\".indexOf(letter) >= 0)) {
      // Hadoop's search would stumble over a colon in a name.
      Entry only = status(pattern);
      return only == null ? null : List.of(only);
    }
    FileSystem system = system(pattern);
    FileStatus[] found = system.globStatus(new Path(pattern));
    if (found == null) {
      return null;
    }
    List<Entry> entries = new ArrayList<>();
    for (FileStatus status : found) {
      entries.add(HadoopListing.describe(system, status));
    }
    return entries;
  }

  @Override
  public @Nullable Entry status(String path) throws IOException {
    FileSystem system = system(path);
    try {
      Entry entry = HadoopListing.describe(system, system.getFileStatus(new Path(path)));
      return entry.isOpen() ? HadoopListing.withFlushedLength(system, entry) : entry;
    } catch (FileNotFoundException e) {
      return null;
    }
  }

  @Override
  public long length(String file) throws IOException {
    return system(file).getFileStatus(new Path(file)).getLen();
  }

  @Override
  public List<Entry> list(String folder) throws IOException {
    return HadoopListing.list(system(folder), new Path(folder));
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
  public String owner(String path) throws IOException {
    return system(path).getFileStatus(new Path(path)).getOwner();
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
    CompressionCodec codec = codecs().getCodec(new Path(file));
    if (codec == null) {
      return AbsentCodecs.forFile(configuration(), file) == null ? Packing.PLAIN : Packing.SOLID;
    }
    return codec instanceof SplittableCompressionCodec ? Packing.SPLITTABLE : Packing.SOLID;
  }

  @Override
  public OutputStream create(String file) throws IOException {
    FileSystem system = system(file);
    Path path = new Path(file);
    return system.createNonRecursive(
        path,
        false,
        configuration().getInt("io.file.buffer.size", 4096),
        system.getDefaultReplication(path),
        system.getDefaultBlockSize(path),
        null);
  }

  @Override
  public OutputStream createWithFolders(String file) throws IOException {
    return system(file).create(new Path(file), false);
  }

  @Override
  public List<Child> children(String folder) throws IOException {
    List<Child> children = new ArrayList<>();
    for (FileStatus child : system(folder).listStatus(new Path(folder))) {
      String name = child.getPath().getName();
      children.add(
          new Child(name, child.isDirectory(), child.getLen(), child.getModificationTime()));
    }
    return children;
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
    return Connectors.of(new Path(path), configuration());
  }

  private synchronized CompressionCodecFactory codecs() {
    if (codecs == null) {
      codecs = new CompressionCodecFactory(configuration());
    }
    return codecs;
  }
}
