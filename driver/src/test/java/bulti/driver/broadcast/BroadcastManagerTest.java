package bulti.driver.broadcast;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import bulti.core.codec.ClassTable;
import bulti.core.codec.Codecs;
import bulti.core.codec.MemoryClassTable;
import bulti.core.loading.AddedJars;
import bulti.core.message.AddedFile;
import bulti.core.message.Blob;
import bulti.core.message.BroadcastPort;
import bulti.core.message.ExecutorAddress;
import bulti.core.message.ExecutorPort;
import bulti.core.message.PeerPort;
import bulti.core.settings.Settings;
import bulti.executor.broadcast.BlobCache;
import bulti.executor.broadcast.BroadcastCopies;
import bulti.executor.broadcast.FileCopies;
import bulti.executor.disk.LocalDirs;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.NotSerializableException;
import java.lang.reflect.Proxy;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BroadcastManagerTest {
  @TempDir Path folder;

  private final ClassLoader loader = getClass().getClassLoader();
  private final ClassTable classes = new MemoryClassTable();
  private final Map<String, Holder> holders = new HashMap<>();
  private final AtomicInteger sentByDriver = new AtomicInteger();
  private Settings settings;
  private BroadcastManager broadcastManager;

  @BeforeEach
  void start() {
    settings = new Settings(Map.of("spark.local.dir", folder.resolve("local").toString()));
    broadcastManager = new BroadcastManager(settings, loader, classes, false);
  }

  @AfterEach
  void nothingIsLeft() {
    broadcastManager.close();
    assertThat(folder.resolve("local").toFile().list()).isNullOrEmpty();
  }

  private interface Calls {
    Future<?> answer(String method, Object[] arguments) throws Exception;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The proxy hands it to its caller.
  private <T> T port(Class<T> type, Calls calls) {
    return type.cast(
        Proxy.newProxyInstance(
            loader,
            new Class<?>[] {type},
            (self, method, arguments) -> calls.answer(method.getName(), arguments)));
  }

  /** An executor's side of sharing. */
  private final class Holder implements BroadcastPort, BroadcastCopies.Room {
    final AddedJars classpath = new AddedJars(loader);
    final CountDownLatch dropped = new CountDownLatch(1);
    final BlobCache blobs;
    final BroadcastCopies broadcasts;
    final FileCopies files;
    boolean damaged;

    Holder(String id) throws IOException {
      LocalDirs scratch = LocalDirs.below(List.of(folder.resolve(id)));
      blobs =
          new BlobCache(
              new ExecutorAddress(id, "localhost", 0, List.of()), this, this::peer, scratch);
      broadcasts = new BroadcastCopies(this, blobs, new Codecs(settings, loader, classes), this);
      files =
          new FileCopies(
              Files.createDirectory(scratch.newFile("files")), blobs, classpath, scratch);
      holders.put(id, this);
      broadcastManager.joined(id, port(ExecutorPort.class, this::obey));
    }

    private Future<?> obey(String method, Object[] arguments) {
      if (method.equals("addFile")) {
        files.expect((AddedFile) arguments[0]);
      } else {
        broadcasts.drop((Long) arguments[0]).run();
        dropped.countDown();
      }
      return CompletableFuture.completedFuture(null);
    }

    private PeerPort peer(ExecutorAddress address) {
      Holder peer = holders.get(address.id());
      return port(
          PeerPort.class,
          (method, arguments) -> {
            byte[] chunk = peer.blobs.chunk((Long) arguments[0], (Integer) arguments[1]);
            if (peer.damaged) {
              chunk[0]++;
            }
            return CompletableFuture.completedFuture(chunk);
          });
    }

    @Override
    public Blob broadcast(long id) {
      return broadcastManager.port().broadcast(id);
    }

    @Override
    public ExecutorAddress chunkHolder(long blob, int index) {
      return broadcastManager.port().chunkHolder(blob, index);
    }

    @Override
    public byte[] chunk(long blob, int index) {
      sentByDriver.incrementAndGet();
      return broadcastManager.port().chunk(blob, index);
    }

    @Override
    public void holdsChunk(long blob, int index, ExecutorAddress holder) {
      broadcastManager.port().holdsChunk(blob, index, holder);
    }

    @Override
    public long take(long bytes) {
      return bytes;
    }

    @Override
    public void giveBack(long bytes) {}
  }

  private static byte[] threeChunks() {
    byte[] bytes = new byte[2 * PeerPort.PIECE_BYTES + 1000];
    new Random(1).nextBytes(bytes);
    return bytes;
  }

  private Path zip(String name, String entry) throws IOException {
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(folder.resolve(name)))) {
      zip.putNextEntry(new ZipEntry(entry));
      zip.write("zipped".getBytes(StandardCharsets.UTF_8));
    }
    return folder.resolve(name);
  }

  @Test
  void driverSendsEachChunkOnceHoweverManyAsk() throws IOException {
    byte[] value = threeChunks();
    long id = broadcastManager.broadcast(value);
    for (String executor : List.of("a", "b", "c")) {
      Holder holder = new Holder(executor);
      assertThat(Arrays.equals((byte[]) holder.broadcasts.value(id), value)).isTrue();
      assertThat(holder.broadcasts.value(id)).isSameAs(holder.broadcasts.value(id));
    }
    assertThat(sentByDriver).hasValue(3);
  }

  @Test
  void damagedChunkFromAPeerIsFetchedFromTheDriver() throws IOException {
    byte[] value = threeChunks();
    long id = broadcastManager.broadcast(value);
    Holder first = new Holder("a");
    first.broadcasts.value(id);
    first.damaged = true;
    assertThat(Arrays.equals((byte[]) new Holder("b").broadcasts.value(id), value)).isTrue();
  }

  @Test
  void executorsGetTheValueAsItWasWhenBroadcast() throws IOException {
    List<String> value = new ArrayList<>(List.of("then"));
    long id = broadcastManager.broadcast(value);
    value.add("later");
    assertThat(new Holder("a").broadcasts.value(id)).isEqualTo(List.of("then"));
    assertThat(broadcastManager.broadcastValue(id)).isSameAs(value);
  }

  @Test
  void unpersistedValueIsFetchedAgainAndADestroyedOneIsRefused() throws IOException {
    Holder holder = new Holder("a");
    long id = broadcastManager.broadcast(null);
    holder.broadcasts.value(id);
    broadcastManager.unpersist(id, true);
    assertThat(holder.broadcasts.value(id)).isNull();
    assertThat(sentByDriver).hasValue(2);
    broadcastManager.destroy(id, true);
    assertThatThrownBy(() -> holder.broadcasts.value(id)).hasMessageContaining("destroyed");
  }

  @Test
  void unreachableBroadcastIsRemoved() throws Exception {
    Holder holder = new Holder("a");
    long id = broadcastManager.broadcast("value");
    broadcastManager.releaseWhenUnreachable(id, new Object());
    while (!holder.dropped.await(20, TimeUnit.MILLISECONDS)) {
      System.gc();
    }
    assertThat(broadcastManager.port().broadcast(id)).isNull();
  }

  @Test
  void unserializableValueIsRefusedAtOnceInLocalModeToo() {
    try (BroadcastManager local = new BroadcastManager(settings, loader, classes, true)) {
      assertThatThrownBy(() -> local.broadcast(new Object()))
          .isInstanceOf(NotSerializableException.class);
    }
  }

  @Test
  void filesFoldersArchivesAndJarsReachEarlyAndLateExecutors() throws IOException {
    Holder early = new Holder("early");
    Path file = Files.writeString(folder.resolve("two words.txt"), "then");
    Files.writeString(
        Files.createDirectories(folder.resolve("tree/branch")).resolve("leaf"), "green");
    broadcastManager.addFile(file.toUri().toString(), false);
    broadcastManager.addFile(file.toString(), false);
    broadcastManager.addFile(Files.createFile(folder.resolve("empty")) + "#alias", false);
    broadcastManager.addFile(folder.resolve("tree").toString(), true);
    broadcastManager.addArchive(zip("data.zip", "inner/file") + "#data");
    broadcastManager.addJar(zip("library.jar", "resource.txt").toString());
    Files.writeString(file, "later");
    Holder late = new Holder("late");
    early.files.fetchExpected();
    late.files.fetchExpected();

    for (Path files :
        List.of(broadcastManager.filesFolder(), early.files.folder(), late.files.folder())) {
      assertThat(files.resolve("two words.txt")).hasContent("then").isExecutable();
      assertThat(files.resolve("alias")).isEmptyFile();
      assertThat(files.resolve("tree/branch/leaf")).hasContent("green");
      assertThat(files.resolve("data/inner/file")).hasContent("zipped");
    }
    assertThat(late.classpath.loader().getResource("resource.txt")).isNotNull();
    assertThat(broadcastManager.loader().getResource("resource.txt")).isNotNull();
    assertThat(broadcastManager.files()).hasSize(3);
  }

  @Test
  void fileThatIsInPlaceAlreadyIsKeptOnlyIfItIsTheSame() throws IOException {
    Files.writeString(broadcastManager.filesFolder().resolve("same"), "old");
    Files.writeString(broadcastManager.filesFolder().resolve("other"), "old");
    broadcastManager.addFile(Files.writeString(folder.resolve("same"), "old").toString(), false);
    String other = Files.writeString(folder.resolve("other"), "new").toString();
    assertThatThrownBy(() -> broadcastManager.addFile(other, false)).hasMessageContaining("#alias");
    assertThat(broadcastManager.files()).hasSize(1);
  }

  @Test
  void badAdditionsAreRefusedByName() throws IOException {
    Path first = Files.createFile(folder.resolve("same"));
    Path second = Files.createFile(Files.createDirectory(folder.resolve("other")).resolve("same"));
    broadcastManager.addFile(first.toString(), false);
    assertThatThrownBy(() -> broadcastManager.addFile(second.toString(), false))
        .hasMessageContaining("#alias");
    assertThatThrownBy(() -> broadcastManager.addFile(second.getParent().toString(), false))
        .hasMessageContaining("is a directory");
    assertThatThrownBy(() -> broadcastManager.addFile(folder + "/absent", false))
        .isInstanceOf(FileNotFoundException.class);
    assertThatThrownBy(() -> broadcastManager.addFile(first + "#../up", false))
        .hasMessageContaining("a file's name");
  }
}
