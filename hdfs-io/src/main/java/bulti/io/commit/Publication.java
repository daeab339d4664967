package bulti.io.commit;

import bulti.core.function.Rethrow;
import bulti.core.jvm.Threads;
import bulti.io.commit.CommitPlan.Move;
import bulti.io.store.Store;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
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
 * nothing until it stands, and keeps a {@link CommitJournal} for the case that its driver dies.
 */
final class Publication {
  /** An object store copies what it renames, which takes long but holds up nothing else. */
  private static final int COPIES_AT_ONCE = 16;

  private final Store store;
  private final Staging staging;
  private final String output;
  private final CommitLease lease;
  private final CommitJournal journal;

  /** The arrivals, the latest first. A move that failed may have happened all the same. */
  private final Deque<Move> begun = new ArrayDeque<>();

  private boolean journaled;

  Publication(Store store, Staging staging, CommitLease lease) {
    this.store = store;
    this.staging = staging;
    this.output = staging.output();
    this.lease = lease;
    this.journal = new CommitJournal(store, staging);
  }

  /** Makes moves within {@code _temporary}, which need no taking back. */
  void gather(List<Move> moves) throws IOException {
    for (Move move : moves) {
      lease.keep();
      store.rename(move.from(), move.to());
    }
  }

  /** Moves files out of readers' sight. */
  void setAside(List<String> files) throws IOException {
    List<Move> moves = new ArrayList<>();
    Set<String> folders = new HashSet<>();
    for (String file : files) {
      String aside = journal.replacedFolder() + file.substring(output.length());
      String folder = aside.substring(0, aside.lastIndexOf('/'));
      if (folders.add(folder)) {
        createInJournal(folder);
      }
      moves.add(new Move(file, aside));
    }
    move(moves);
  }

  /** Records what is about to arrive, once all that must make way has been set aside. */
  void announce(List<Move> arrivals) throws IOException {
    if (!journaled) {
      createInJournal(journal.replacedFolder());
    }
    journal.announce(arrivals);
  }

  /** From here on nobody else takes the commit back, whether or not {@code _SUCCESS} follows. */
  void seal() throws IOException {
    if (journaled) {
      lease.keep();
      journal.seal();
    }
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
      if (journaled) {
        lease.keep();
        journal.unseal();
      }
      for (; !begun.isEmpty(); begun.pop()) {
        lease.keep();
        takeBack(begun.getFirst());
      }
      if (journaled) {
        journal.restore(lease);
        journaled = false;
      }
    } catch (IOException e) {
      throw new IOException(
          "The commit to %s could not be undone. The next job to use the folder puts back what is in %s."
              .formatted(output, journal.replacedFolder()),
          e);
    }
  }

  /** Gives up the way back, and deletes what was replaced. */
  void forget() throws IOException {
    begun.clear();
    if (journaled) {
      journaled = false;
      journal.discard();
    }
  }

  private void createInJournal(String folder) throws IOException {
    lease.keep();
    journaled = true;
    store.createFolders(folder);
  }

  private void takeBack(Move move) throws IOException {
    // Where renaming is atomic, a file that has not left did not arrive: any there is another's.
    if (!staging.isFenced() || !store.exists(move.from())) {
      store.delete(move.to());
    }
  }

  private void make(Move move) throws IOException {
    if (!move.to().startsWith(journal.replacedFolder())) {
      synchronized (begun) {
        begun.push(move);
      }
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
}
