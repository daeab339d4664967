package bulti.executor.broadcast;

import bulti.core.bytes.DamagedDataException;
import bulti.core.files.FileTrees;
import bulti.core.function.Rethrow;
import bulti.core.message.Blob;
import bulti.core.message.BroadcastPort;
import bulti.core.message.ExecutorAddress;
import bulti.core.message.PeerPort;
import bulti.executor.disk.LocalDirs;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Fetches blobs chunk by chunk, from other executors where they have them, and hands the chunks on.
 * Each executor goes through a blob in its own random order, so the driver sends most chunks once.
 */
public final class BlobCache {
  /** Below this, asking who holds a blob costs more than sending it. */
  private static final int SMALLEST_SHARED = 64 << 10;

  private final ExecutorAddress self;
  private final BroadcastPort driver;
  private final Function<ExecutorAddress, PeerPort> peers;
  private final LocalDirs scratch;
  private final Map<Long, Copy> copies = new ConcurrentHashMap<>();

  private record Copy(Blob blob, Path file, Set<Integer> chunks) {}

  public BlobCache(
      ExecutorAddress self,
      BroadcastPort driver,
      Function<ExecutorAddress, PeerPort> peers,
      LocalDirs scratch) {
    this.self = self;
    this.driver = driver;
    this.peers = peers;
    this.scratch = scratch;
  }

  /** A chunk for a peer; empty if it is not here. */
  public byte[] chunk(long blob, int index) {
    Copy copy = copies.get(blob);
    try {
      if (copy != null && copy.chunks.contains(index)) {
        return FileTrees.read(copy.file, copy.blob.offsetOf(index), copy.blob.lengthOf(index));
      }
    } catch (IOException dropped) {
      // The peer turns to the driver.
    }
    return new byte[0];
  }

  byte[] fetchBytes(Blob blob) throws IOException {
    if (blob.chunks() == 1 && blob.bytes() < SMALLEST_SHARED) {
      return fromDriver(blob, 0);
    }
    byte[] whole = new byte[Math.toIntExact(blob.bytes())];
    fetch(blob, whole);
    return whole;
  }

  /** The blob as a file, which stays until it is dropped and must not be changed. */
  Path fetchFile(Blob blob) throws IOException {
    return fetch(blob, null);
  }

  void drop(Blob blob) {
    Copy copy = copies.remove(blob.number());
    if (copy != null) {
      LocalDirs.delete(copy.file);
    }
  }

  private Path fetch(Blob blob, byte @Nullable [] whole) throws IOException {
    drop(blob);
    Copy copy = new Copy(blob, scratch.newFile("blob"), ConcurrentHashMap.newKeySet());
    copies.put(blob.number(), copy);
    List<Integer> order = new ArrayList<>(IntStream.range(0, blob.chunks()).boxed().toList());
    Collections.shuffle(order);
    Set<ExecutorAddress> useless = new HashSet<>(Set.of(self));
    try (RandomAccessFile file = new RandomAccessFile(copy.file.toFile(), "rw")) {
      for (int index : order) {
        byte[] chunk = fromAnyone(blob, index, useless);
        file.seek(blob.offsetOf(index));
        file.write(chunk);
        if (whole != null) {
          System.arraycopy(chunk, 0, whole, (int) blob.offsetOf(index), chunk.length);
        }
        copy.chunks.add(index);
        driver.holdsChunk(blob.number(), index, self);
      }
    } catch (IOException e) {
      drop(blob);
      scratch.markFailed(copy.file);
      throw e;
    } catch (RuntimeException e) {
      drop(blob);
      throw e;
    }
    return copy.file;
  }

  private byte[] fromAnyone(Blob blob, int index, Set<ExecutorAddress> useless) {
    ExecutorAddress holder = driver.chunkHolder(blob.number(), index);
    if (holder != null && !useless.contains(holder)) {
      try {
        byte[] chunk = peers.apply(holder).chunk(blob.number(), index).get();
        if (blob.matches(index, chunk)) {
          return chunk;
        }
      } catch (ExecutionException unreachable) {
        // The driver has every chunk.
      } catch (InterruptedException e) {
        throw Rethrow.unchecked(e);
      }
      useless.add(holder);
    }
    return fromDriver(blob, index);
  }

  private byte[] fromDriver(Blob blob, int index) {
    byte[] chunk = driver.chunk(blob.number(), index);
    if (!blob.matches(index, chunk)) {
      throw new DamagedDataException(
          "The driver's copy of a broadcast or an added file was destroyed or is damaged.");
    }
    return chunk;
  }
}
