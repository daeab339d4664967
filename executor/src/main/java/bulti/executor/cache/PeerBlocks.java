package bulti.executor.cache;

import bulti.core.bytes.BulkInputStream;
import bulti.core.bytes.ByteOutput;
import bulti.core.bytes.CodecProvider;
import bulti.core.function.Rethrow;
import bulti.core.message.BlockId;
import bulti.core.message.PeerPort;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Both ends of reading a block from another executor: batches, cut into pieces of bounded size. */
final class PeerBlocks {
  private static final int PIECE = 1 << 20;

  private final BlockStore store;
  private final CodecProvider codecs;
  private final Duration patience;
  private final AtomicLong numbers = new AtomicLong();
  private final Map<Long, Reading> readings = new ConcurrentHashMap<>();

  PeerBlocks(BlockStore store, CodecProvider codecs, Duration patience) {
    this.store = store;
    this.codecs = codecs;
    this.patience = patience;
  }

  /** The batches of a block that {@code peer} holds, or null if it does not. */
  static Batches.@Nullable Reader read(PeerPort peer, BlockId block) throws IOException {
    long reading = await(peer.openBlock(block));
    return reading < 0 ? null : Batches.checking(new Pieces(peer, reading));
  }

  static <T> T await(CompletableFuture<T> answer) throws IOException {
    try {
      return answer.get();
    } catch (ExecutionException e) {
      throw new IOException("Another executor did not answer: " + e.getCause(), e);
    } catch (InterruptedException e) {
      throw Rethrow.unchecked(e);
    }
  }

  long open(BlockId id) {
    Block block = store.acquire(id);
    if (block == null) {
      return -1;
    }
    long number = numbers.getAndIncrement();
    readings.put(number, new Reading(block, block.content.batches(codecs)));
    endWhenIdle(number);
    return number;
  }

  byte[] nextPiece(long number) {
    Reading reading = readings.get(number);
    if (reading == null) {
      throw new IllegalStateException("The reading of a cached partition timed out.");
    }
    boolean goesOn = false;
    try {
      byte[] piece = reading.nextPiece();
      goesOn = piece.length > 0;
      return piece;
    } catch (IOException damaged) {
      store.remove(reading.block.id);
      throw new UncheckedIOException(damaged);
    } finally {
      if (!goesOn) {
        end(number);
      }
    }
  }

  /** A reader that died must not keep the block from being evicted. */
  private void endWhenIdle(long number) {
    CompletableFuture.delayedExecutor(patience.toMillis(), TimeUnit.MILLISECONDS, Runnable::run)
        .execute(
            () -> {
              Reading reading = readings.get(number);
              if (reading != null && reading.used.getAndSet(false)) {
                endWhenIdle(number);
              } else {
                end(number);
              }
            });
  }

  private void end(long number) {
    Reading reading = readings.remove(number);
    if (reading != null) {
      try {
        reading.batches.close();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      } finally {
        store.release(reading.block);
      }
    }
  }

  private static final class Reading {
    final Block block;
    final Batches.Reader batches;
    final AtomicBoolean used = new AtomicBoolean();
    private byte @Nullable [] batch = {};
    private int sent;

    Reading(Block block, Batches.Reader batches) {
      this.block = block;
      this.batches = batches;
    }

    synchronized byte[] nextPiece() throws IOException {
      used.set(true);
      ByteOutput piece = new ByteOutput(1 << 10);
      while (batch != null && piece.size() < PIECE) {
        int count = Math.min(batch.length - sent, PIECE - piece.size());
        piece.write(batch, sent, count);
        sent += count;
        if (sent == batch.length) {
          batch = batches.next();
          sent = 0;
        }
      }
      return piece.toArray();
    }
  }

  private static final class Pieces extends BulkInputStream {
    private final PeerPort peer;
    private final long reading;
    private ByteArrayInputStream piece = new ByteArrayInputStream(new byte[0]);
    private boolean ended;

    Pieces(PeerPort peer, long reading) {
      this.peer = peer;
      this.reading = reading;
    }

    @Override
    public int read(byte[] target, int from, int count) throws IOException {
      return current().read(target, from, count);
    }

    private InputStream current() throws IOException {
      if (piece.available() == 0 && !ended) {
        piece = new ByteArrayInputStream(await(peer.nextPiece(reading)));
        ended = piece.available() == 0;
      }
      return piece;
    }
  }
}
