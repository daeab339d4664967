package bulti.executor.cache;

import bulti.core.bytes.CodecProvider;

/** The records of one cached partition, in one of the forms that a storage level asks for. */
sealed interface Content permits ObjectContent, HeapContent, OffHeapContent, DiskContent {
  /** Where a content's bytes count. */
  enum Place {
    HEAP,
    OFF_HEAP,
    DISK
  }

  Place place();

  long bytes();

  /** Whether all of it can be read. Asked first, since a record handed out cannot be taken back. */
  default boolean isSound() {
    return true;
  }

  Batches.Reader batches(CodecProvider codecs);

  /** The records. {@code atEnd} runs when the last one has been handed out. */
  default BlockIterator records(CodecProvider codecs, Runnable atEnd) {
    return new DecodedRecords(batches(codecs), codecs.newCodec(), atEnd);
  }

  /** Lets go of the records, even if something still refers to this. */
  void free();
}
