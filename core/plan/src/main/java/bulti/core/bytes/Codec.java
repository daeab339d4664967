package bulti.core.bytes;

import java.io.NotSerializableException;
import org.jspecify.annotations.Nullable;

/**
 * Encodes records for one thread. A record comes back as Java serialization would deliver it, or as
 * Kryo would where the application asks for Kryo.
 *
 * <p>Each record's bytes stand alone and mark their own end: any codec of the same application, in
 * any process, reads them in any order. Equal object graphs give the same bytes, but for the order
 * of hash tables, and a scalar is written as {@code Scalars} writes it.
 */
public interface Codec {
  /**
   * Appends a record.
   *
   * @throws UncheckedIOException around a {@link NotSerializableException} that names the class
   */
  void write(@Nullable Object record, ByteOutput out);

  /**
   * Reads the next record.
   *
   * @throws DamagedDataException if the bytes are no record
   */
  @Nullable Object read(ByteInput in);

  /**
   * Whether this key equals exactly those keys that have its bytes, as scalars, enums and primitive
   * arrays do. The answer is the same for all keys that are equal.
   */
  boolean isCanonical(@Nullable Object key);

  /**
   * Begins records that are read together and in order, and may therefore share objects.
   *
   * @param mayChange whether the application runs between two records
   */
  RecordSequence newSequence(boolean mayChange);

  /**
   * Whether a record that was written since the last call holds a hash table whose order, and so
   * whose bytes, may differ in another process.
   */
  boolean takeHashOrder();

  /** A hash of the record's content that no table's order changes. It costs more than writing. */
  long digest(@Nullable Object record);
}
