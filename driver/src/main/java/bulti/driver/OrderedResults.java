package bulti.driver;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Puts a job's results in the order of their partitions, for an action that merges them. They wait
 * encoded, and in a file once they pass a limit, so a slow first partition costs no memory.
 */
final class OrderedResults implements AutoCloseable {
  private sealed interface Waiting {}

  private record InMemory(List<byte[]> chunks, long bytes) implements Waiting {}

  private record InFile(long offset, List<Integer> lengths) implements Waiting {}

  private final long limit;
  private final Supplier<Path> scratch;
  private final Map<Integer, Waiting> waiting = new HashMap<>();
  private boolean flowing;
  private int next;
  private long bytesInMemory;
  private @Nullable Path path;
  private @Nullable RandomAccessFile file;

  /**
   * Keeps at most {@code limit} bytes in memory.
   *
   * @param mayChange whether a partition's result may be replaced, as after a shuffle has changed.
   *     Then none is given out before the end, unless memory is short
   * @param scratch names a file that does not exist yet
   */
  OrderedResults(long limit, boolean mayChange, Supplier<Path> scratch) {
    this.limit = limit;
    this.flowing = !mayChange;
    this.scratch = scratch;
  }

  /** Takes a result, in place of any earlier one; false if that has been given out. */
  boolean add(JobInbox.Result result) throws IOException {
    if (result.index() < next) {
      return false;
    }
    remove(result.index());
    long bytes = 0;
    for (byte[] chunk : result.chunks()) {
      bytes += chunk.length;
    }
    boolean fits = bytesInMemory + bytes <= limit;
    flowing |= !fits;
    if (fits || result.index() == next) {
      bytesInMemory += bytes;
      waiting.put(result.index(), new InMemory(result.chunks(), bytes));
    } else {
      waiting.put(result.index(), write(result.chunks()));
    }
    return true;
  }

  /** The next result in order, if it is there and due. */
  JobInbox.@Nullable Result poll(boolean jobEnded) throws IOException {
    Waiting head = flowing || jobEnded ? remove(next) : null;
    if (head == null) {
      return null;
    }
    return new JobInbox.Result(
        next++, head instanceof InMemory held ? held.chunks : read((InFile) head));
  }

  private @Nullable Waiting remove(int index) {
    Waiting removed = waiting.remove(index);
    if (removed instanceof InMemory held) {
      bytesInMemory -= held.bytes;
    }
    return removed;
  }

  private InFile write(List<byte[]> chunks) throws IOException {
    if (file == null) {
      path = scratch.get();
      file = new RandomAccessFile(path.toFile(), "rw");
    }
    long offset = file.length();
    file.seek(offset);
    List<Integer> lengths = new ArrayList<>();
    for (byte[] chunk : chunks) {
      file.write(chunk);
      lengths.add(chunk.length);
    }
    return new InFile(offset, lengths);
  }

  private List<byte[]> read(InFile place) throws IOException {
    RandomAccessFile in = Objects.requireNonNull(file);
    in.seek(place.offset);
    List<byte[]> chunks = new ArrayList<>();
    for (int length : place.lengths) {
      byte[] chunk = new byte[length];
      in.readFully(chunk);
      chunks.add(chunk);
    }
    return chunks;
  }

  @Override
  public void close() throws IOException {
    if (file != null && path != null) {
      file.close();
      Files.deleteIfExists(path);
    }
  }
}
