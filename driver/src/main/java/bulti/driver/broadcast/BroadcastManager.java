package bulti.driver.broadcast;

import bulti.core.bytes.ByteOutput;
import bulti.core.bytes.CodecProvider;
import bulti.core.codec.ClassTable;
import bulti.core.codec.Codecs;
import bulti.core.loading.AddedJars;
import bulti.core.message.AddedFile;
import bulti.core.message.Blob;
import bulti.core.message.BroadcastPort;
import bulti.core.message.ExecutorAddress;
import bulti.core.message.ExecutorPort;
import bulti.core.settings.CoreSettings;
import bulti.core.settings.Settings;
import bulti.core.task.SharedValues;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ref.Cleaner;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** All that an application shares with its executors. Safe for any thread. */
public final class BroadcastManager implements SharedValues, AutoCloseable {
  private final Settings settings;
  private final ClassTable classes;
  private final boolean local;
  private final AddedJars classpath;
  private final BlobFolder folder;
  private final BlobServer blobs;
  private final AddedFiles added;
  private final Map<Long, Broadcast> broadcasts = new ConcurrentHashMap<>();
  private final AtomicLong broadcastIds = new AtomicLong();
  private final Map<String, ExecutorPort> executors = new ConcurrentHashMap<>();

  /** Also the lock that makes each executor hear of each file once. */
  private final List<AddedFile> shipped = new ArrayList<>();

  private volatile @Nullable CodecProvider codecs;

  /** There is no blob in local mode, where tasks see the value itself. */
  private record Broadcast(@Nullable Object value, @Nullable Blob blob) {}

  /** Starts its thread with the first broadcast. */
  private static final class Unreachable {
    static final Cleaner CLEANER = Cleaner.create();
  }

  public BroadcastManager(
      Settings settings, ClassLoader loader, ClassTable classes, boolean local) {
    this.settings = settings;
    this.classes = classes;
    this.local = local;
    classpath = new AddedJars(loader);
    folder = new BlobFolder(settings);
    blobs = new BlobServer(folder);
    added = new AddedFiles(settings, folder, classpath, new ToExecutors());
  }

  /**
   * Shares a value, and returns the broadcast's id. Other processes get it as it is now.
   *
   * @throws NotSerializableException in local mode too, so that a job fails alike everywhere
   */
  public long broadcast(@Nullable Object value) throws IOException {
    CodecProvider provider = codecs;
    if (provider == null) {
      provider = new Codecs(settings, loader(), classes);
      codecs = provider;
    }
    ByteOutput bytes = new ByteOutput(256);
    try {
      // As a sequence, so that the strings which its parts share are shared on executors too.
      provider.newCodec().newSequence(false).write(value, bytes);
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
    long id = broadcastIds.getAndIncrement();
    broadcasts.put(id, new Broadcast(value, local ? null : blobs.add(bytes)));
    return id;
  }

  public boolean hasBroadcasts() {
    return !broadcasts.isEmpty();
  }

  /** Destroys the broadcast once the program can no longer reach {@code handle}. */
  public void releaseWhenUnreachable(long id, Object handle) {
    Unreachable.CLEANER.register(handle, () -> destroy(id, false));
  }

  /** Drops the executors' copies. A task that needs the value fetches it again. */
  public void unpersist(long id, boolean blocking) {
    Broadcast broadcast = broadcasts.get(id);
    if (broadcast != null && broadcast.blob != null) {
      blobs.forgetHolders(broadcast.blob);
      dropCopies(id, blocking);
    }
  }

  /** Drops the value everywhere, for good. */
  public void destroy(long id, boolean blocking) {
    Broadcast broadcast = broadcasts.remove(id);
    if (broadcast != null && broadcast.blob != null) {
      blobs.remove(broadcast.blob);
      dropCopies(id, blocking);
    }
  }

  private void dropCopies(long id, boolean blocking) {
    CompletableFuture<?>[] drops =
        executors.values().stream()
            .map(executor -> executor.dropBroadcast(id))
            .toArray(CompletableFuture<?>[]::new);
    if (blocking) {
      // An executor that fails to answer is being given up on, and its copy goes with it.
      CompletableFuture.allOf(drops)
          .orTimeout(settings.get(CoreSettings.NETWORK_TIMEOUT).toMillis(), TimeUnit.MILLISECONDS)
          .exceptionally(lost -> null)
          .join();
    }
  }

  @Override
  public @Nullable Object broadcastValue(long id) {
    Broadcast broadcast = broadcasts.get(id);
    if (broadcast == null) {
      throw new IllegalStateException("Broadcast " + id + " was used after it was destroyed.");
    }
    return broadcast.value;
  }

  /** Adds what {@code spark.jars}, {@code spark.files} and {@code spark.archives} name. */
  public void addConfigured() throws IOException {
    for (String jar : settings.get(CoreSettings.JARS)) {
      addJar(jar);
    }
    for (String file : settings.get(CoreSettings.FILES)) {
      addFile(file, true);
    }
    for (String archive : settings.get(CoreSettings.ARCHIVES)) {
      addArchive(archive);
    }
  }

  /**
   * Gives later tasks a copy of a file, or with {@code recursive} of a folder.
   *
   * @throws IllegalArgumentException if another file has its name, or it is an unexpected folder
   */
  public void addFile(String location, boolean recursive) throws IOException {
    added.addFile(FileLocation.of(location), recursive);
  }

  /** Gives later tasks an archive's content, in a folder that has the archive's name. */
  public void addArchive(String location) throws IOException {
    added.addArchive(FileLocation.of(location));
  }

  /**
   * Gives later tasks the classes in a jar. One that does not exist is passed over, with a warning.
   */
  public void addJar(String location) throws IOException {
    added.addJar(FileLocation.of(location));
  }

  public List<String> files() {
    return List.copyOf(added.files);
  }

  public List<String> archives() {
    return List.copyOf(added.archives);
  }

  public List<String> jars() {
    return List.copyOf(added.jars);
  }

  @Override
  public Path filesFolder() {
    try {
      return folder.files();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public ClassLoader loader() {
    return classpath.loader();
  }

  /** A path in the driver's private folder, which is removed when the application ends. */
  public Path scratchFile() {
    try {
      return folder.newPath("scratch");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Tells a new executor of the added files. Called before it gets a task. */
  public void joined(String executor, ExecutorPort port) {
    synchronized (shipped) {
      executors.put(executor, port);
      for (AddedFile file : shipped) {
        port.addFile(file);
      }
    }
  }

  public void left(String executor) {
    executors.remove(executor);
    blobs.forgetExecutor(executor);
  }

  /** What executor processes ask. */
  public BroadcastPort port() {
    return new Port();
  }

  @Override
  public void close() {
    executors.clear();
    broadcasts.clear();
    folder.close();
  }

  private final class ToExecutors implements AddedFiles.Shipping {
    @Override
    public boolean isNeeded() {
      return !local;
    }

    @Override
    public void ship(String name, AddedFile.Kind kind, Path content) throws IOException {
      AddedFile file = new AddedFile(name, kind, blobs.add(content));
      synchronized (shipped) {
        shipped.add(file);
        executors.values().forEach(executor -> executor.addFile(file));
      }
    }
  }

  private final class Port implements BroadcastPort {
    @Override
    public @Nullable Blob broadcast(long id) {
      Broadcast broadcast = broadcasts.get(id);
      return broadcast == null ? null : broadcast.blob;
    }

    @Override
    public @Nullable ExecutorAddress chunkHolder(long blob, int index) {
      return blobs.holder(blob, index);
    }

    @Override
    public byte[] chunk(long blob, int index) {
      return blobs.chunk(blob, index);
    }

    @Override
    public void holdsChunk(long blob, int index, ExecutorAddress holder) {
      blobs.addHolder(blob, index, holder);
    }
  }
}
