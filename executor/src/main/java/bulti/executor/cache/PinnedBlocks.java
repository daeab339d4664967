package bulti.executor.cache;

import bulti.core.bytes.CodecProvider;
import bulti.core.log.Log;
import bulti.core.message.BlockId;
import bulti.core.plan.Storage;
import java.io.IOException;
import java.util.Iterator;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** What the cache holds for one task. Each pin ends with its last record, or else with the task. */
final class PinnedBlocks {
  private static final Log LOG = Log.of(PinnedBlocks.class);

  /** The blocks that the task stored. */
  final Map<BlockId, Storage> stored = new ConcurrentHashMap<>();

  private final BlockStore store;
  private final CodecProvider codecs;
  private final Set<Pin> open = ConcurrentHashMap.newKeySet();

  /** Copies of peers' blocks, kept since a product reads the same partition many times. */
  private final Map<BlockId, Content> borrowed = new ConcurrentHashMap<>();

  PinnedBlocks(BlockStore store, CodecProvider codecs) {
    this.store = store;
    this.codecs = codecs;
  }

  /** Reads a block that the task has acquired. */
  Iterator<@Nullable Object> read(Block block) {
    return lend(block.content, () -> store.release(block));
  }

  /** Reads a content that is in no block, and discards it. */
  Iterator<@Nullable Object> readOnce(Content content) {
    return lend(content, () -> store.discard(content));
  }

  Iterator<@Nullable Object> keepBorrowed(BlockId id, Content content) {
    borrowed.put(id, content);
    return lend(content, () -> {});
  }

  @Nullable Iterator<@Nullable Object> readBorrowed(BlockId id) {
    Content content = borrowed.get(id);
    return content == null ? null : lend(content, () -> {});
  }

  void returnAll() {
    for (Pin pin : open) {
      pin.run();
    }
    for (Content content : borrowed.values()) {
      store.discard(content);
    }
  }

  private BlockIterator lend(Content content, Runnable giveBack) {
    Pin pin = new Pin(giveBack);
    open.add(pin);
    BlockIterator records = content.records(codecs, pin);
    pin.records = records;
    return records;
  }

  private final class Pin implements Runnable {
    private final Runnable giveBack;
    volatile @Nullable BlockIterator records;

    Pin(Runnable giveBack) {
      this.giveBack = giveBack;
    }

    @Override
    public void run() {
      if (open.remove(this)) {
        BlockIterator pass = records;
        try {
          if (pass != null) {
            pass.close();
          }
        } catch (IOException e) {
          LOG.warn("A cached partition's file could not be closed.", e);
        }
        giveBack.run();
      }
    }
  }
}
