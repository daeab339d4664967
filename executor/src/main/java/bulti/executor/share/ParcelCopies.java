package bulti.executor.share;

import bulti.core.bytes.DamagedDataException;
import bulti.core.files.Folders;
import bulti.core.function.Rethrow;
import bulti.core.message.ExecutorAddress;
import bulti.core.message.Parcel;
import bulti.core.message.PeerPort;
import bulti.core.message.SharePort;
import bulti.executor.disk.Scratch;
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
 * Fetches parcels chunk by chunk, from other executors where they have them, and hands the chunks
 * on. Each executor goes through a parcel in its own random order, so the driver sends most chunks
 * once.
 */
public final class ParcelCopies {
  /** Below this, asking who holds a parcel costs more than sending it. */
  private static final int SMALLEST_SHARED = 64 << 10;

  private final ExecutorAddress self;
  private final SharePort driver;
  private final Function<ExecutorAddress, PeerPort> peers;
  private final Scratch scratch;
  private final Map<Long, Copy> copies = new ConcurrentHashMap<>();

  private record Copy(Parcel parcel, Path file, Set<Integer> chunks) {}

  public ParcelCopies(
      ExecutorAddress self,
      SharePort driver,
      Function<ExecutorAddress, PeerPort> peers,
      Scratch scratch) {
    this.self = self;
    this.driver = driver;
    this.peers = peers;
    this.scratch = scratch;
  }

  /** A chunk for a peer; empty if it is not here. */
  public byte[] chunk(long parcel, int index) {
    Copy copy = copies.get(parcel);
    try {
      if (copy != null && copy.chunks.contains(index)) {
        return Folders.read(copy.file, copy.parcel.offsetOf(index), copy.parcel.lengthOf(index));
      }
    } catch (IOException dropped) {
      // The peer turns to the driver.
    }
    return new byte[0];
  }

  byte[] fetchBytes(Parcel parcel) throws IOException {
    if (parcel.chunks() == 1 && parcel.bytes() < SMALLEST_SHARED) {
      return fromDriver(parcel, 0);
    }
    byte[] whole = new byte[Math.toIntExact(parcel.bytes())];
    fetch(parcel, whole);
    return whole;
  }

  /** The parcel as a file, which stays until it is dropped and must not be changed. */
  Path fetchFile(Parcel parcel) throws IOException {
    return fetch(parcel, null);
  }

  void drop(Parcel parcel) {
    Copy copy = copies.remove(parcel.number());
    if (copy != null) {
      Scratch.delete(copy.file);
    }
  }

  private Path fetch(Parcel parcel, byte @Nullable [] whole) throws IOException {
    drop(parcel);
    Copy copy = new Copy(parcel, scratch.newFile("parcel"), ConcurrentHashMap.newKeySet());
    copies.put(parcel.number(), copy);
    List<Integer> order = new ArrayList<>(IntStream.range(0, parcel.chunks()).boxed().toList());
    Collections.shuffle(order);
    Set<ExecutorAddress> useless = new HashSet<>(Set.of(self));
    try (RandomAccessFile file = new RandomAccessFile(copy.file.toFile(), "rw")) {
      for (int index : order) {
        byte[] chunk = fromAnyone(parcel, index, useless);
        file.seek(parcel.offsetOf(index));
        file.write(chunk);
        if (whole != null) {
          System.arraycopy(chunk, 0, whole, (int) parcel.offsetOf(index), chunk.length);
        }
        copy.chunks.add(index);
        driver.holdsChunk(parcel.number(), index, self);
      }
    } catch (IOException e) {
      drop(parcel);
      scratch.markFailed(copy.file);
      throw e;
    } catch (RuntimeException e) {
      drop(parcel);
      throw e;
    }
    return copy.file;
  }

  private byte[] fromAnyone(Parcel parcel, int index, Set<ExecutorAddress> useless) {
    ExecutorAddress holder = driver.chunkHolder(parcel.number(), index);
    if (holder != null && !useless.contains(holder)) {
      try {
        byte[] chunk = peers.apply(holder).chunk(parcel.number(), index).get();
        if (parcel.matches(index, chunk)) {
          return chunk;
        }
      } catch (ExecutionException unreachable) {
        // The driver has every chunk.
      } catch (InterruptedException e) {
        throw Rethrow.unchecked(e);
      }
      useless.add(holder);
    }
    return fromDriver(parcel, index);
  }

  private byte[] fromDriver(Parcel parcel, int index) {
    byte[] chunk = driver.chunk(parcel.number(), index);
    if (!parcel.matches(index, chunk)) {
      throw new DamagedDataException(
          "The driver's copy of a broadcast or an added file was destroyed or is damaged.");
    }
    return chunk;
  }
}
