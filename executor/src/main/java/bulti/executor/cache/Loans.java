package bulti.executor.cache;

import bulti.core.codec.CodecProvider;
import bulti.core.log.Log;
import bulti.core.message.BlockId;
import bulti.core.plan.Storage;
import java.io.IOException;
import java.util.Iterator;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** What the cache has lent one task. Each loan ends with its last record, or else with the task. */
final class Loans {
  private static final Log LOG = Log.of(Loans.class);

  /** The blocks that the task stored. */
  final Map<BlockId, Storage> stored = new ConcurrentHashMap<>();

  private final BlockStore store;
  private final CodecProvider codecs;
  private final Set<Loan> open = ConcurrentHashMap.newKeySet();

  /** Copies of peers' blocks, kept since a product reads the same partition many times. */
  private final Map<BlockId, Content> borrowed = new ConcurrentHashMap<>();

  Loans(BlockStore store, CodecProvider codecs) {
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
    for (Loan loan : open) {
      loan.run();
    }
    for (Content content : borrowed.values()) {
      store.discard(content);
    }
  }

  private Records lend(Content content, Runnable giveBack) {
    Loan loan = new Loan(giveBack);
    open.add(loan);
    Records records = content.records(codecs, loan);
    loan.records = records;
    return records;
  }

  private final class Loan implements Runnable {
    private final Runnable giveBack;
    volatile @Nullable Records records;

    Loan(Runnable giveBack) {
      this.giveBack = giveBack;
    }

    @Override
    public void run() {
      if (open.remove(this)) {
        Records pass = records;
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
