package bulti.executor.cache;

import bulti.core.bytes.CodecProvider;
import java.util.Iterator;
import java.util.List;

/** Serialized records on the heap. */
record HeapContent(List<byte[]> batches, long bytes) implements Content {
  @Override
  public Place place() {
    return Place.HEAP;
  }

  @Override
  public Batches.Reader batches(CodecProvider codecs) {
    Iterator<byte[]> each = batches.iterator();
    return () -> each.hasNext() ? each.next() : null;
  }

  @Override
  public void free() {
    batches.clear();
  }
}
