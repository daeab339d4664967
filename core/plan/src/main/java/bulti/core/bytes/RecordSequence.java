package bulti.core.bytes;

import org.jspecify.annotations.Nullable;

/**
 * Writes the records of one result or slice, so that an object which several of them hold travels
 * once. One {@link Codec} must read them all, in order.
 */
public interface RecordSequence {
  /** Appends a record in the state that it has now. Fails as {@link Codec#write} does. */
  void write(@Nullable Object record, ByteOutput out);

  /**
   * Ends the sequence.
   *
   * @throws IllegalStateException if a shared object changed at a time that is not known
   */
  void finish();
}
