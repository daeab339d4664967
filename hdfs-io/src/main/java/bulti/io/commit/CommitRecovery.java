package bulti.io.commit;

import bulti.io.store.Store;
import bulti.io.store.Store.Entry;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a reader from listing a folder in mid-commit. It waits for a commit that is under way, and
 * takes back one that was cut short, so a job that replaces its own input finds it whole when it is
 * run again.
 */
public final class CommitRecovery {
  private final Store store;
  private final Set<String> seen = new HashSet<>();

  public CommitRecovery(Store store) {
    this.store = store;
  }

  /** Settles the folders that a path or glob names, and those above them. */
  public void settleAround(String glob) throws IOException {
    for (Entry match : Objects.requireNonNullElse(match(glob), List.<Entry>of())) {
      if (match.isFolder() && store.exists(match.path() + "/" + Staging.NAME)) {
        settle(match.path());
      }
    }
  }

  /** As {@link Store#match}, once the folders above are settled. */
  public @Nullable List<Entry> match(String glob) throws IOException {
    List<Entry> matches = store.match(glob);
    return settleAbove(store.qualify(glob)) ? store.match(glob) : matches;
  }

  /** As {@link Store#list}, once the folder is settled. */
  public List<Entry> list(String folder) throws IOException {
    List<Entry> entries = store.list(folder);
    if (!has(entries, Staging.NAME) || has(entries, OutputFolder.SUCCESS)) {
      return entries;
    }
    settle(folder);
    return store.list(folder);
  }

  private boolean settleAbove(String path) throws IOException {
    boolean changed = false;
    int root = path.indexOf('/', path.contains("://") ? path.indexOf("://") + 3 : 0);
    for (int end = path.lastIndexOf('/');
        root >= 0 && end > root && seen.add(path.substring(0, end));
        end = path.lastIndexOf('/', end - 1)) {
      for (Entry staging : stagingIn(path.substring(0, end))) {
        changed |= settle(staging.path().substring(0, staging.path().lastIndexOf('/')));
      }
    }
    return changed;
  }

  private List<Entry> stagingIn(String glob) {
    try {
      List<Entry> found = store.match(glob + "/" + Staging.NAME);
      return found == null ? List.of() : found.stream().filter(Entry::isFolder).toList();
    } catch (IOException | IllegalArgumentException e) {
      // The reader has not asked for this folder. It may be forbidden, or half of a {a/b,c}.
      return List.of();
    }
  }

  /** Whether there was a commit to wait for or to take back. */
  private boolean settle(String folder) throws IOException {
    Staging staging = new Staging(store, folder, Author.visitorsMark());
    CommitLease lease = new CommitLease(staging);
    Leftovers leftovers = new Leftovers(store, staging, lease);
    if (!canSeeOpenCommit(leftovers)) {
      return false;
    }
    lease.awaitVacancy();
    if (leftovers.openCommits().isEmpty()) {
      return true;
    }
    try {
      staging.createMark();
      try {
        lease.acquire();
        requireOwn(staging, leftovers.openCommits());
        leftovers.settleCommits();
      } finally {
        lease.release();
        staging.delete(staging.mark());
        store.deleteIfEmpty(staging.path(""));
      }
    } catch (IOException e) {
      throw new IOException(
          ("A commit to %s was cut short, so the folder is incomplete. Run the job that writes it"
                  + " again, which puts the earlier files back. This job could not: %s")
              .formatted(folder, e.getMessage()),
          e);
    }
    return true;
  }

  private static boolean canSeeOpenCommit(Leftovers leftovers) {
    try {
      return !leftovers.openCommits().isEmpty();
    } catch (IOException forbidden) {
      return false;
    }
  }

  /** Anyone can put a journal in a folder such as /tmp, and it says which files to delete. */
  private void requireOwn(Staging staging, List<String> marks) throws IOException {
    String reader = store.owner(staging.path(staging.mark()));
    for (String mark : marks) {
      String writer = store.owner(staging.path(mark));
      if (!writer.equals(reader)) {
        throw new IOException(staging.path(mark) + " belongs to " + writer + ".");
      }
    }
  }

  private static boolean has(List<Entry> entries, String name) {
    return entries.stream().anyMatch(entry -> entry.name().equals(name));
  }
}
