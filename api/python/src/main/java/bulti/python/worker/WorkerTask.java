package bulti.python.worker;

import bulti.core.function.Cursor;
import bulti.core.plan.PartitionFunction;
import bulti.core.task.TaskIdentity;
import bulti.core.task.TaskScope;
import bulti.python.wire.PythonChannel;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * One function's run in a worker, as the frames that it makes. The worker leads: it asks for input
 * and broadcasts, and this thread answers while it waits for the next frame. So neither side can
 * block the other, and no input is read that the function does not reach.
 */
final class WorkerTask extends Cursor {
  /** A frame, with its partition if it is for a shuffle. */
  private static final char FRAME = 'F';

  /** A frame after which the worker wants to hear whether to go on. */
  private static final char OFFER = 'O';

  private static final char INPUT = 'I';
  private static final char BROADCAST = 'B';
  private static final char SPILLED = 'S';

  /** The end, with the accumulators' updates. */
  private static final char DONE = 'D';

  /** The end, with a traceback and the number of lines of text that were taken. */
  private static final char FAILED = 'X';

  private static final int DELIVERY_BYTES = 256 << 10;

  private final TaskScope scope;
  private final List<Input> inputs = new ArrayList<>();
  private final WorkerPool pool;
  private @Nullable Worker worker;
  private boolean offered;

  WorkerTask(
      PythonFunction function, int partition, PartitionFunction.Inputs sources, TaskScope scope) {
    this.scope = scope;
    // Inputs that fill a cache are done with their own workers before this one is taken.
    List<Object> openings = new ArrayList<>();
    for (int index = 0; index < sources.size(); index++) {
      Input input = new Input(sources.open(index));
      inputs.add(input);
      openings.add(input.read(1));
    }
    pool = WorkerPool.of(function.interpreter(), scope.executor());
    Worker taken = pool.acquire(scope);
    worker = taken;
    scope.onCompletion(this::stop);
    TaskIdentity task = scope.identity();
    byte[] program = taken.program == function.id() ? null : function.pickle();
    taken.program = function.id();
    send(
        Arrays.asList(
            program,
            partition,
            openings,
            pool.filesFolder(scope.executor()),
            task.stage(),
            task.partition(),
            task.attempt(),
            task.id(),
            task.properties()));
  }

  @Override
  protected Object advance() {
    return converse(true);
  }

  /** Goes on to the next frame; or to the end, if no more are {@code wanted}. */
  private Object converse(boolean wanted) {
    while (true) {
      if (offered) {
        offered = false;
        send(wanted);
      }
      PythonChannel.Parcel parcel = receive();
      switch (parcel.kind()) {
        case FRAME, OFFER -> {
          offered = parcel.kind() == OFFER;
          if (wanted) {
            int partition = (int) parcel.number();
            return partition < 0 ? parcel.body() : new Tuple2<>(partition, parcel.body());
          }
        }
        case INPUT -> {
          if (wanted) {
            inputs.get((int) parcel.number()).deliver();
          } else {
            send(null);
          }
        }
        case BROADCAST -> send(scope.executor().broadcast(parcel.number()));
        case SPILLED -> scope.metrics().spilledBytes += parcel.number();
        case DONE -> {
          release();
          if (parcel.body().length > 0) {
            scope.track(new PythonUpdates(parcel.number(), List.of(parcel.body())));
          }
          return END;
        }
        case FAILED -> {
          if (wanted && inputs.size() == 1) {
            scope.failsAtRecord(parcel.number());
          }
          release();
          if (wanted) {
            throw new PythonException(new String(parcel.body(), StandardCharsets.UTF_8));
          }
          return END;
        }
        default -> throw new IllegalStateException("A worker sent a parcel of no known kind.");
      }
    }
  }

  /** Where the reader had enough before the end, the worker is told so, and lives on. */
  private void stop() {
    try {
      if (worker != null && !scope.isFailed() && !scope.isCancelled()) {
        converse(false);
      }
    } finally {
      if (worker != null) {
        pool.discard(worker);
        worker = null;
      }
    }
  }

  private void release() {
    pool.release(running());
    worker = null;
    inputs.clear();
  }

  private Worker running() {
    return Objects.requireNonNull(worker, "The Python function has ended.");
  }

  private void send(@Nullable Object value) {
    try {
      running().channel().send(value);
    } catch (IOException e) {
      throw running().loss();
    }
  }

  private PythonChannel.Parcel receive() {
    try {
      return running().channel().receive();
    } catch (IOException e) {
      throw running().loss();
    }
  }

  private final class Input {
    private final Iterator<@Nullable Object> frames;
    private @Nullable List<Object> ahead;

    Input(Iterator<@Nullable Object> frames) {
      this.frames = frames;
    }

    /** Sends the next frames, and reads those after them while the worker is busy. */
    void deliver() {
      send(ahead == null ? read(DELIVERY_BYTES) : ahead);
      ahead = read(DELIVERY_BYTES);
    }

    /** Frames of at least so many bytes, and whether more follow. */
    List<Object> read(int bytes) {
      List<byte[]> some = new ArrayList<>();
      for (long size = 0; size < bytes && frames.hasNext(); ) {
        byte[] frame = (byte[]) Objects.requireNonNull(frames.next());
        some.add(frame);
        size += frame.length;
      }
      return List.of(some, frames.hasNext());
    }
  }
}
