package bulti.executor.cache;

import bulti.core.message.BlockId;
import bulti.core.message.BlockStatus;
import bulti.core.plan.Storage;

/** A partition in the store. The store's lock guards its state. */
final class Block {
  final BlockId id;
  final Storage storage;
  final Content content;

  /** How many are reading it. Its memory is given back only when none is. */
  int readers;

  boolean removed;

  Block(BlockId id, Storage storage, Content content) {
    this.id = id;
    this.storage = storage;
    this.content = content;
  }

  BlockStatus status(BlockStatus.State state) {
    boolean onDisk = content.place() == Content.Place.DISK;
    return new BlockStatus(id, state, onDisk ? 0 : content.bytes(), onDisk ? content.bytes() : 0);
  }
}
