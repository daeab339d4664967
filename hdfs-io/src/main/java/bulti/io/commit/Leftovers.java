package bulti.io.commit;

import bulti.core.log.Log;
import bulti.io.commit.CommitPlan.Move;
import bulti.io.commit.DriverProcess.State;
import bulti.io.store.Store;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What other saves have left in an output's {@code _temporary}. The methods that change anything
 * need the {@link CommitLease}. They fence a save first, so one that was wrongly taken for dead
 * fails, and does no harm.
 */
final class Leftovers {
  private static final long SILENCE_BEFORE_TAKEOVER_MILLIS = 60_000;

  /** Nothing waits for a sweep, so it can be patient. */
  private static final long SILENCE_BEFORE_SWEEP_MILLIS = 15 * 60_000;

  private final Store store;
  private final Staging staging;
  private final CommitLease lease;

  Leftovers(Store store, Staging staging, CommitLease lease) {
    this.store = store;
    this.staging = staging;
    this.lease = lease;
  }

  List<OtherSave> saves() throws IOException {
    List<String> names = staging.names();
    names.removeIf(
        name ->
            name.equals(Staging.CLAIM)
                || Staging.isCommitters(name)
                || name.startsWith(staging.mark()));
    return OtherSave.among(names);
  }

  /** The marks whose commit has begun, and neither stands nor was taken back. */
  List<String> openCommits() throws IOException {
    List<String> open = new ArrayList<>();
    for (OtherSave save : saves()) {
      for (String name : save.names()) {
        CommitJournal journal = journalIn(save, name);
        if (journal != null && !journal.stands()) {
          open.add(name);
        }
      }
    }
    return open;
  }

  /** Whether every one of these saves has ended, which may take a minute to find out. */
  boolean awaitEnd(List<OtherSave> saves, Author author) throws IOException {
    long limit = System.currentTimeMillis() + SILENCE_BEFORE_TAKEOVER_MILLIS;
    List<OtherSave> doubtful = new ArrayList<>(saves);
    for (boolean told = false; ; told = true) {
      doubtful.removeIf(
          save -> author.inherits(save.mark()) || save.hasEnded(SILENCE_BEFORE_TAKEOVER_MILLIS));
      if (doubtful.stream().anyMatch(save -> save.driver() == State.RUNNING)
          || !saves().containsAll(doubtful)) {
        return false;
      }
      // The limit counts only if the other machine's clock is ahead.
      if (doubtful.isEmpty() || System.currentTimeMillis() > limit) {
        return true;
      }
      if (!told) {
        Log.of(OutputFolder.class)
            .warn(
                "%s holds the unfinished output %s. Waiting up to a minute for a sign of its life."
                    .formatted(staging, doubtful.get(0).mark()));
      }
      CommitLease.pause();
    }
  }

  /** Whether {@link #clear} has anything to do. */
  boolean exist() throws IOException {
    return !openCommits().isEmpty()
        || saves().stream().anyMatch(save -> save.hasEnded(SILENCE_BEFORE_SWEEP_MILLIS));
  }

  /** Takes back the commits that were cut short, and removes the saves that have ended. */
  void clear() throws IOException {
    List<OtherSave> saves = saves();
    if (saves.isEmpty()) {
      return;
    }
    settleCommits();
    saves = saves();
    List<OtherSave> ended = new ArrayList<>(saves);
    ended.removeIf(save -> !save.hasEnded(SILENCE_BEFORE_SWEEP_MILLIS));
    saves.removeAll(ended);
    if (Author.isShared(staging.mark())
        && saves.stream().map(OtherSave::mark).allMatch(Author::isShared)) {
      staging.delete(Staging.CLAIM);
    }
    remove(ended);
  }

  /** Whoever else has a journal holds no lease, and so has stopped in mid-commit. */
  void settleCommits() throws IOException {
    for (OtherSave save : saves()) {
      for (String name : save.names()) {
        CommitJournal journal = journalIn(save, name);
        if (journal != null && journal.stands()) {
          journal.discard();
        } else if (journal != null) {
          takeBack(new CommitJournal(store, staging.of(name).fence(save.mark())));
        }
      }
    }
  }

  /** Shuts these saves out, so that they can publish no more. */
  void fence(List<OtherSave> saves) throws IOException {
    for (OtherSave save : saves) {
      if (staging.exists(save.mark())) {
        staging.of(save.mark()).fence(save.mark());
      }
    }
  }

  void remove(List<OtherSave> saves) throws IOException {
    for (OtherSave save : saves) {
      for (String name : save.names()) {
        lease.keep();
        staging.delete(name);
      }
    }
  }

  private void takeBack(CommitJournal journal) throws IOException {
    // Its driver may have woken just before the fence.
    if (journal.stands()) {
      journal.discard();
      return;
    }
    for (Move move : journal.arrivals()) {
      lease.keep();
      // A rename that its driver has sent, and that is still on its way, then finds nothing.
      store.delete(move.from());
      store.delete(move.to());
    }
    journal.restore(lease);
    Log.of(OutputFolder.class)
        .warn("A commit to " + staging + " was cut short. The folder is again as it was before.");
  }

  private @Nullable CommitJournal journalIn(OtherSave save, String name) throws IOException {
    if (!name.equals(save.mark()) && !name.startsWith(save.mark() + Staging.LOST)) {
      return null;
    }
    CommitJournal journal = new CommitJournal(store, new Staging(store, staging.output(), name));
    return OtherSave.isSigned(name) && journal.exists() ? journal : null;
  }
}
