package bulti.io.commit;

import bulti.core.function.Rethrow;
import bulti.core.jvm.Threads;
import bulti.io.commit.CommitPlan.Move;
import bulti.io.store.Store;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;

/**
 * The changes that one commit makes to an output folder, which can all be taken back. It deletes
 * nothing: what must make way is moved into the save's mark, and goes when the mark does.
 */
final class Publication {
  /** An object store copies what it renames, which takes long but holds up nothing else. */
  private static final int COPIES_AT_ONCE = 16;

  private final Store store;
  private final Staging staging;
  private final String output;
  private final CommitLease lease;

  /** The latest first. A move that failed may have happened all the same. */
  private final Deque<Move> begun = new ArrayDeque<>();

  Publication(Store store, Staging staging, String output, CommitLease lease) {
    this.store = store;
    this.staging = staging;
    this.output = output;
    this.lease = lease;
  }

  /** Moves files out of readers' sight. */
  void setAside(List<String> files) throws IOException {
    List<String> ordered = new ArrayList<>(files);
    // The first part goes last, so that whenever this stops a rerun still finds a file to replace.
    ordered.sort(Collections.reverseOrder());
    List<Move> moves = new ArrayList<>();
    Set<String> folders = new HashSet<>();
    for (String file : ordered) {
      String aside = asideFolder() + file.substring(output.length());
      String folder = aside.substring(0, aside.lastIndexOf('/'));
      if (folders.add(folder)) {
        store.createFolders(folder);
      }
      moves.add(new Move(file, aside));
    }
    move(moves);
  }

  /** Makes moves that are independent of each other. */
  void move(List<Move> moves) throws IOException {
    if (staging.isFenced() || moves.size() < 2) {
      for (Move move : moves) {
        lease.keep();
        make(move);
      }
    } else {
      moveAtOnce(moves);
    }
  }

  /** Puts the folder back as it was, the earlier {@code _SUCCESS} last. */
  void undo() throws IOException {
    try {
      for (; !begun.isEmpty(); begun.pop()) {
        lease.keep();
        takeBack(begun.getFirst());
      }
    } catch (IOException e) {
      throw new IOException(
          "The commit to %s could not be undone. Any files that it replaced are in %s."
              .formatted(output, asideFolder()),
          e);
    }
  }

  /** Gives up the way back. */
  void forget() {
    begun.clear();
  }

  private void takeBack(Move move) throws IOException {
    if (!move.to().startsWith(asideFolder())) {
      // Where renaming is atomic, a file that has not left did not arrive: any there is another's.
      if (!staging.isFenced() || !store.exists(move.from())) {
        store.delete(move.to());
      }
    } else if (store.exists(move.to())) {
      if (store.exists(move.from())) {
        throw new IOException(move.from() + " exists again.");
      }
      store.rename(move.to(), move.from());
    }
  }

  private void make(Move move) throws IOException {
    synchronized (begun) {
      begun.push(move);
    }
    store.rename(move.from(), move.to());
  }

  private void moveAtOnce(List<Move> moves) throws IOException {
    AtomicReference<Throwable> failure = new AtomicReference<>();
    ExecutorService threads = Executors.newFixedThreadPool(COPIES_AT_ONCE);
    for (Move move : moves) {
      threads.execute(
          () -> {
            try {
              if (failure.get() == null) {
                make(move);
              }
            } catch (Throwable e) {
              failure.compareAndSet(null, e);
            }
          });
    }
    threads.shutdown();
    try {
      do {
        lease.keep();
      } while (!threads.awaitTermination(1, TimeUnit.SECONDS));
    } catch (IOException e) {
      failure.compareAndSet(null, e);
    } catch (InterruptedException e) {
      failure.compareAndSet(null, Threads.interrupted("The commit was interrupted."));
    }
    // No move may still be under way when they are taken back.
    Uninterruptibles.awaitTerminationUninterruptibly(threads);
    Throwable first = failure.get();
    if (first != null) {
      throw Rethrow.unchecked(first);
    }
  }

  private String asideFolder() {
    return staging.path(staging.mark() + "/replaced");
  }
}
