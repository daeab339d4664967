package bulti.io.commit;

import bulti.io.store.Store;
import java.io.IOException;
import java.util.List;

/** Removes a folder that holds only what ended applications left unfinished. */
final class Takeover {
  private static final String PART = "part-";

  private final Store store;
  private final Staging staging;
  private final CommitLease lease;
  private final Leftovers leftovers;

  Takeover(Store store, Staging staging) {
    this.store = store;
    this.staging = staging;
    this.lease = new CommitLease(staging);
    this.leftovers = new Leftovers(store, staging, lease);
  }

  /** Whether a file of this name, in a folder of a save's own, is known for its work. */
  static boolean recognises(String name) {
    return name.startsWith(PART);
  }

  /** Whether the folder is gone afterwards. */
  boolean attempt(Author author) throws IOException {
    List<OtherSave> earlier = leftovers.saves();
    if (earlier.isEmpty()
        || (!holdsOnlyWorkOf(earlier) && leftovers.openCommits().isEmpty())
        || !leftovers.awaitEnd(earlier, author)) {
      return false;
    }
    staging.createMark();
    try {
      lease.acquire();
      empty(earlier);
    } finally {
      staging.delete(staging.mark());
      lease.release();
      store.deleteIfEmpty(staging.path(""));
      store.deleteIfEmpty(staging.output());
    }
    return !store.exists(staging.output());
  }

  private void empty(List<OtherSave> ended) throws IOException {
    List<String> marks = ended.stream().map(OtherSave::mark).toList();
    List<OtherSave> present = leftovers.saves();
    // Another save may have been quicker.
    if (present.isEmpty() || !present.stream().map(OtherSave::mark).allMatch(marks::contains)) {
      return;
    }
    leftovers.settleCommits();
    leftovers.fence(ended);
    if (!holdsOnlyWorkOf(ended)) {
      return;
    }
    staging.deleteAllBeside();
    for (String name : staging.names()) {
      if (name.equals(Staging.CLAIM) || Staging.isCommitters(name)) {
        staging.delete(name);
      }
    }
    leftovers.remove(
        leftovers.saves().stream().filter(save -> marks.contains(save.mark())).toList());
  }

  /** A save that shared the folder may have found parts there. */
  private boolean holdsOnlyWorkOf(List<OtherSave> saves) throws IOException {
    boolean shared = saves.stream().map(OtherSave::mark).anyMatch(Author::isShared);
    return staging.namesBeside().stream().allMatch(name -> !shared && recognises(name));
  }
}
