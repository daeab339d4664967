package bulti.driver.broadcast;

import bulti.core.bytes.ByteOutput;
import bulti.core.bytes.Checksums;
import bulti.core.files.FileTrees;
import bulti.core.message.Blob;
import bulti.core.message.ExecutorAddress;
import bulti.core.message.PeerPort;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The driver's copy of each blob, and which executors can hand its chunks on. */
final class BlobServer {
  private static final int LARGEST_IN_MEMORY = 64 << 10;

  private final BlobFolder folder;
  private final AtomicLong numbers = new AtomicLong();
  private final Map<Long, Held> held = new ConcurrentHashMap<>();

  private record Held(Blob blob, Content content, List<Set<ExecutorAddress>> holders) {}

  private interface Content {
    byte[] read(long offset, int length) throws IOException;

    default void delete() {}
  }

  private record InFile(Path file) implements Content {
    @Override
    public byte[] read(long offset, int length) throws IOException {
      return FileTrees.read(file, offset, length);
    }

    @Override
    public void delete() {
      BlobFolder.delete(file);
    }
  }

  BlobServer(BlobFolder folder) {
    this.folder = folder;
  }

  Blob add(ByteOutput bytes) throws IOException {
    if (bytes.size() <= LARGEST_IN_MEMORY) {
      byte[] whole = bytes.toArray();
      return add((offset, length) -> whole, whole.length);
    }
    Path file = folder.newPath("blob");
    try (OutputStream out = Files.newOutputStream(file)) {
      // In pieces, because the JDK copies each write through a direct buffer of its size.
      for (long at = 0; at < bytes.size(); at += LARGEST_IN_MEMORY) {
        out.write(bytes.array(), (int) at, (int) Math.min(LARGEST_IN_MEMORY, bytes.size() - at));
      }
    }
    return add(file);
  }

  /** Takes over a file that will not change. */
  Blob add(Path file) throws IOException {
    return add(new InFile(file), Files.size(file));
  }

  private Blob add(Content content, long bytes) throws IOException {
    List<Integer> checksums = new ArrayList<>();
    List<Set<ExecutorAddress>> holders = new ArrayList<>();
    for (long offset = 0; offset < bytes; offset += PeerPort.PIECE_BYTES) {
      byte[] chunk = content.read(offset, (int) Math.min(PeerPort.PIECE_BYTES, bytes - offset));
      checksums.add(Checksums.crc32c(chunk, 0, chunk.length));
      holders.add(ConcurrentHashMap.newKeySet());
    }
    Blob blob = new Blob(numbers.getAndIncrement(), bytes, List.copyOf(checksums));
    held.put(blob.number(), new Held(blob, content, holders));
    return blob;
  }

  byte[] chunk(long number, int index) {
    Held found = find(number, index);
    try {
      return found == null
          ? new byte[0]
          : found.content.read(found.blob.offsetOf(index), found.blob.lengthOf(index));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Any of the chunk's holders, so that the load spreads as they multiply. */
  @Nullable ExecutorAddress holder(long number, int index) {
    Held found = find(number, index);
    List<ExecutorAddress> holders =
        found == null ? List.of() : new ArrayList<>(found.holders.get(index));
    return holders.isEmpty()
        ? null
        : holders.get(ThreadLocalRandom.current().nextInt(holders.size()));
  }

  void addHolder(long number, int index, ExecutorAddress holder) {
    Held found = find(number, index);
    if (found != null) {
      found.holders.get(index).add(holder);
    }
  }

  void forgetExecutor(String executor) {
    for (Held each : held.values()) {
      each.holders.forEach(holders -> holders.removeIf(holder -> holder.id().equals(executor)));
    }
  }

  void forgetHolders(Blob blob) {
    Held found = held.get(blob.number());
    if (found != null) {
      found.holders.forEach(Set::clear);
    }
  }

  void remove(Blob blob) {
    Held removed = held.remove(blob.number());
    if (removed != null) {
      removed.content.delete();
    }
  }

  private @Nullable Held find(long number, int index) {
    Held found = held.get(number);
    return found != null && index >= 0 && index < found.blob.chunks() ? found : null;
  }
}
