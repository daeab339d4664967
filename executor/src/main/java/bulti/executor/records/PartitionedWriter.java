package bulti.executor.records;

import bulti.core.bytes.ByteOutput;
import bulti.executor.disk.Compression;
import bulti.executor.disk.DiskFailedException;
import bulti.executor.disk.Frames;
import bulti.executor.disk.LocalDirs;
import bulti.executor.memory.Reservation;
import java.io.BufferedOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * Writes pairs for many partitions into one file, without sorting them. Each partition gathers its
 * own frames. When memory is full all are appended as a run, partition after partition, and runs
 * are never merged: a reader takes its partition's range from each. So a pair is written once, and
 * each partition keeps the order of writing.
 */
public final class PartitionedWriter implements PairWriter {
  /** Ranges this long keep reads mostly sequential; longer runs would only burden the collector. */
  private static final long RANGE_BYTES = 512 << 10;

  /** Past this, a run grows only so that each partition's range can be a full frame. */
  private static final long LONG_RUN_BYTES = 32 << 20;

  /** Full frames of about this size take their arrays from the pool. */
  private static final int POOLED_BYTES = Frames.TARGET_BYTES + Frames.TARGET_BYTES / 32;

  private static final int MOST_MADE_AHEAD = 1 << 10;

  private final Workspace workspace;
  private final Path file;
  private final Frames frames;
  private final Frames plainFrames = new Frames(Compression.NEVER);
  private final Reservation memory;
  private final @Nullable Partition[] partitions;
  private final List<long[]> runs = new ArrayList<>();
  private final AtomicBoolean finished;
  private final long runBytes;

  /** Up to this many bytes may stay in memory for good. Zero once there are more. */
  private long mostHeld;

  private long pending;
  private long nextCheck;
  private long written;
  private long writeNanos;

  /** Where in its partition's open buffer the last pair began. */
  private int pairStart;

  /** A writer whose file is deleted when the task ends, unless it was finished. */
  public PartitionedWriter(Workspace workspace, Path file, int partitionCount) {
    this.workspace = workspace;
    this.file = file;
    this.frames = new Frames(workspace.compression());
    this.memory = workspace.memory().reserve();
    this.partitions = new Partition[partitionCount];
    // Made at first use, they would surprise code that was compiled during the task before.
    for (int i = 0; i < Math.min(partitionCount, MOST_MADE_AHEAD); i++) {
      partitions[i] = new Partition();
    }
    this.runBytes =
        Math.max(
            Math.min(RANGE_BYTES * partitionCount, LONG_RUN_BYTES),
            (long) Frames.TARGET_BYTES * partitionCount);
    // The action must not hold the writer: a task may make thousands.
    AtomicBoolean done = new AtomicBoolean();
    this.finished = done;
    workspace
        .lifetime()
        .onCompletion(
            () -> {
              if (!done.get()) {
                LocalDirs.delete(file);
              }
            });
  }

  /** Before the first pair: if all of them take no more than this, they are not written. */
  public void holdUpTo(long bytes) {
    mostHeld = bytes;
  }

  @Override
  public ByteOutput begin(int partition) {
    Partition target = partitions[partition];
    if (target == null) {
      target = new Partition();
      partitions[partition] = target;
    }
    pairStart = target.open.size();
    pending -= pairStart;
    return target.open;
  }

  @Override
  public void end(int partition) {
    Partition target = Objects.requireNonNull(partitions[partition]);
    target.pairs++;
    pending += target.open.size();
    if (target.open.size() >= Frames.TARGET_BYTES) {
      seal(target);
    }
    if (pending > nextCheck) {
      checkMemory();
    }
  }

  /** Before {@link #end}: has the fingerprint count this digest, and not the pair's bytes. */
  public void countAs(int partition, long digest) {
    Partition target = Objects.requireNonNull(partitions[partition]);
    target.sumUpTo(pairStart);
    target.content.update(ByteBuffer.allocate(Long.BYTES).putLong(digest).flip());
    target.summed = target.open.size();
  }

  /**
   * Writes what is left, unless all is held. The file, which exists only if a pair was written, is
   * now the caller's.
   */
  public PartitionedFile finish() {
    List<List<byte[]>> held = pending > 0 && pending <= mostHeld ? takeFrames() : null;
    writeRun(false);
    long[] pairs = new long[partitions.length];
    long fingerprint = 0;
    for (int i = 0; i < partitions.length; i++) {
      Partition partition = partitions[i];
      if (partition != null && partition.pairs > 0) {
        pairs[i] = partition.pairs;
        fingerprint += (partition.content.getValue() << 32 | i) + partition.pairs;
        fingerprint = Long.rotateLeft(fingerprint * 0x9E3779B97F4A7C15L, 29);
      }
    }
    Arrays.fill(partitions, null);
    finished.set(true);
    return new PartitionedFile(file, runs, pairs, fingerprint, held);
  }

  /** The time spent on writing to the file. */
  public long writeNanos() {
    return writeNanos;
  }

  private void checkMemory() {
    workspace.lifetime().checkCancelled();
    // An open buffer may be twice its content.
    long slack = Math.min(pending, (long) partitions.length * Frames.TARGET_BYTES);
    boolean fits = memory.covers(pending + slack);
    if (pending > mostHeld || !fits) {
      mostHeld = 0;
    }
    // Each run costs the index an entry for every partition, which a run must be worth.
    if (mostHeld == 0 && (pending > runBytes || !fits) && pending > 64L * partitions.length) {
      writeRun(fits && runBytes < LONG_RUN_BYTES);
    }
    nextCheck = pending + pending / 16 + 1024;
  }

  private void seal(Partition partition) {
    ByteOutput open = partition.open;
    partition.sumUpTo(open.size());
    partition.summed = 0;
    byte[] frame =
        mostHeld > 0
            ? plainFrames.seal(open.array(), open.size(), byte[]::new)
            : frames.seal(open.array(), open.size(), this::room);
    partition.sealed.add(frame);
    pending += frame.length - open.size();
    open.clear();
    if (open.array().length > 4 * Frames.TARGET_BYTES) {
      partition.open = new ByteOutput(Frames.TARGET_BYTES);
    }
  }

  /** Each partition's frames, noted as the one run that they would be in the file. */
  private List<List<byte[]>> takeFrames() {
    List<List<byte[]>> held = new ArrayList<>();
    long[] bounds = new long[partitions.length + 1];
    for (int i = 0; i < partitions.length; i++) {
      Partition partition = partitions[i];
      if (partition != null && partition.open.size() > 0) {
        seal(partition);
      }
      held.add(partition == null ? List.of() : List.copyOf(partition.sealed));
      for (byte[] frame : held.get(i)) {
        written += frame.length;
      }
      bounds[i + 1] = written;
    }
    runs.add(bounds);
    pending = 0;
    return held;
  }

  private byte[] room(int bytes) {
    boolean nearlyFull = bytes <= POOLED_BYTES && bytes >= Frames.TARGET_BYTES;
    return nearlyFull ? memory.arrays().bytes(POOLED_BYTES) : new byte[bytes];
  }

  /** With {@code keepBuffers}, the open buffers and their memory serve the next run too. */
  private void writeRun(boolean keepBuffers) {
    if (pending > 0) {
      long start = System.nanoTime();
      long[] bounds = new long[partitions.length + 1];
      try (OutputStream out = new BufferedOutputStream(new FileOutputStream(file.toFile(), true))) {
        for (int i = 0; i < partitions.length; i++) {
          bounds[i] = written;
          Partition partition = partitions[i];
          if (partition != null) {
            write(partition, out);
            if (!keepBuffers) {
              partition.open = new ByteOutput(Partition.FIRST_BYTES);
            }
          }
        }
      } catch (IOException e) {
        throw new DiskFailedException(workspace.scratch(), file, e);
      }
      bounds[partitions.length] = written;
      runs.add(bounds);
      writeNanos += System.nanoTime() - start;
    }
    pending = 0;
    if (!keepBuffers) {
      memory.release();
    }
  }

  private void write(Partition partition, OutputStream out) throws IOException {
    if (partition.open.size() > 0) {
      seal(partition);
    }
    for (byte[] frame : partition.sealed) {
      written += Frames.write(frame, out);
      if (frame.length == POOLED_BYTES) {
        memory.arrays().recycle(frame);
      }
    }
    partition.sealed.clear();
  }

  private static final class Partition {
    static final int FIRST_BYTES = 72;

    final List<byte[]> sealed = new ArrayList<>(0);

    /** Sums the pairs before framing, so that it does not depend on when memory ran out. */
    final CRC32C content = new CRC32C();

    ByteOutput open = new ByteOutput(FIRST_BYTES);
    long pairs;

    /** How much of the open buffer {@link #content} has taken into account. */
    int summed;

    void sumUpTo(int end) {
      content.update(open.array(), summed, end - summed);
    }
  }
}
