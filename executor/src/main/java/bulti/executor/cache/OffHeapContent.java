package bulti.executor.cache;

import bulti.core.bytes.CodecProvider;
import bulti.core.bytes.Raw;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Serialized records outside the heap. Reading and freeing share a lock, so a thread that outlives
 * its task gets an exception and never reads freed memory.
 */
final class OffHeapContent implements Content {
  private final List<Region> regions = new ArrayList<>();
  private long bytes;
  private boolean freed;

  private record Region(long address, int length) {}

  synchronized void add(byte[] batch) {
    long address = Raw.UNSAFE.allocateMemory(batch.length);
    Raw.UNSAFE.copyMemory(batch, Raw.BYTES, null, address, batch.length);
    regions.add(new Region(address, batch.length));
    bytes += batch.length;
  }

  @Override
  public Place place() {
    return Place.OFF_HEAP;
  }

  @Override
  public synchronized long bytes() {
    return bytes;
  }

  @Override
  public Batches.Reader batches(CodecProvider codecs) {
    AtomicInteger next = new AtomicInteger();
    return () -> copyOf(next.getAndIncrement());
  }

  private synchronized byte @Nullable [] copyOf(int index) throws IOException {
    if (freed) {
      throw new IOException("A cached partition was read after it had been dropped.");
    }
    if (index >= regions.size()) {
      return null;
    }
    Region region = regions.get(index);
    byte[] batch = new byte[region.length];
    Raw.UNSAFE.copyMemory(null, region.address, batch, Raw.BYTES, batch.length);
    return batch;
  }

  @Override
  public synchronized void free() {
    freed = true;
    for (Region region : regions) {
      Raw.UNSAFE.freeMemory(region.address);
    }
    regions.clear();
  }
}
