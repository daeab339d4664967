package bulti.io.commit;

import bulti.io.store.Store;
import bulti.io.store.Store.Entry;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a reader from listing a folder in mid-commit. It waits for a commit that is under way, and
 * takes back one that was cut short, so a job that replaces its own input finds it whole when it is
 * run again.
 */
public final class CommitRecovery {
  /** A folder into which files keep coming never lists the same twice. */
  private static final int MOST_ROUNDS = 4;

  private final Store store;
  private final Map<String, List<String>> writtenByGlob = new HashMap<>();

  private interface Listing {
    @Nullable List<Entry> get() throws IOException;
  }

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
    List<String> written = writtenAbove(store.qualify(glob));
    return steady(store.match(glob), written, () -> store.match(glob));
  }

  /** As {@link Store#list}, once the folder is settled. */
  public List<Entry> list(String folder) throws IOException {
    List<Entry> entries = store.list(folder);
    boolean written = entries.stream().anyMatch(entry -> entry.name().equals(Staging.NAME));
    return written
        ? Objects.requireNonNull(steady(entries, List.of(folder), () -> store.list(folder)))
        : entries;
  }

  /** Before a save to this path, which taking back a commit above it would later undo. */
  void settleAbove(String path) throws IOException {
    for (String folder : writtenAbove(path)) {
      settle(folder);
    }
  }

  /** A listing may have fallen into a commit that is over by now, so a second must agree. */
  private @Nullable List<Entry> steady(
      @Nullable List<Entry> first, List<String> written, Listing listing) throws IOException {
    List<Entry> latest = first;
    for (int round = 0; round < MOST_ROUNDS && !written.isEmpty(); round++) {
      for (String folder : written) {
        settle(folder);
      }
      List<String> earlier = pathsOf(latest);
      latest = listing.get();
      if (pathsOf(latest).equals(earlier)) {
        break;
      }
    }
    return latest;
  }

  private static List<String> pathsOf(@Nullable List<Entry> entries) {
    return entries == null ? List.of() : entries.stream().map(Entry::path).toList();
  }

  /** The folders above a path or glob that have a {@code _temporary}, the outermost first. */
  private List<String> writtenAbove(String path) {
    List<String> folders = new ArrayList<>();
    int root = path.indexOf('/', path.contains("://") ? path.indexOf("://") + 3 : 0);
    for (int end = path.indexOf('/', root + 1);
        root >= 0 && end > 0;
        end = path.indexOf('/', end + 1)) {
      folders.addAll(writtenByGlob.computeIfAbsent(path.substring(0, end), this::writtenAmong));
    }
    return folders;
  }

  private List<String> writtenAmong(String glob) {
    try {
      List<Entry> found = store.match(glob + "/" + Staging.NAME);
      return Objects.requireNonNullElse(found, List.<Entry>of()).stream()
          .filter(Entry::isFolder)
          .map(staging -> staging.path().substring(0, staging.path().lastIndexOf('/')))
          .toList();
    } catch (IOException | IllegalArgumentException e) {
      // The reader has not asked for this folder. It may be forbidden, or half of a {a/b,c}.
      return List.of();
    }
  }

  private void settle(String folder) throws IOException {
    Staging staging = new Staging(store, folder, Author.visitorsMark());
    CommitLease lease = new CommitLease(staging);
    Leftovers leftovers = new Leftovers(store, staging, lease);
    // A commit takes _SUCCESS away before it changes anything else.
    if (store.exists(folder + "/" + OutputFolder.SUCCESS) || !canSeeOpenCommit(leftovers)) {
      return;
    }
    lease.awaitVacancy();
    if (leftovers.openCommits().isEmpty()) {
      return;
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
}
