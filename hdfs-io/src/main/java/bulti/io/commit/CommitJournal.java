package bulti.io.commit;

import bulti.io.commit.CommitPlan.Move;
import bulti.io.store.Store;
import bulti.io.store.Store.Child;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * What anyone needs to take back a commit, kept in the folder {@code commit} of its save's mark.
 *
 * <ol>
 *   <li>What must make way is moved into {@code replaced}, the old {@code _SUCCESS} first.
 *   <li>{@code arrivals} lists what is about to be moved in. All those places are free by now.
 *   <li>The commit <em>stands</em> once the new {@code _SUCCESS} has arrived, or there is a {@code
 *       seal}.
 * </ol>
 *
 * Taking it back goes through the same states in reverse, and so may be cut short too.
 */
final class CommitJournal {
  private final Store store;
  private final Staging staging;
  private final String output;
  private final String folder;

  /** The journal of the save whose mark this is. */
  CommitJournal(Store store, Staging staging) {
    this.store = store;
    this.staging = staging;
    this.output = staging.output();
    this.folder = staging.mark() + "/commit";
  }

  boolean exists() throws IOException {
    return staging.exists(folder);
  }

  String replacedFolder() {
    return staging.path(folder + "/replaced");
  }

  void announce(List<Move> arrivals) throws IOException {
    try (DataOutputStream out =
        new DataOutputStream(new BufferedOutputStream(staging.create(folder + "/arrivals")))) {
      for (Move move : arrivals) {
        out.writeUTF(move.from().substring(output.length()));
        out.writeUTF(move.to().substring(output.length()));
      }
    }
  }

  /** A list that is cut short was never acted on. */
  List<Move> arrivals() throws IOException {
    List<Move> arrivals = new ArrayList<>();
    if (!staging.exists(folder + "/arrivals")) {
      return arrivals;
    }
    try (DataInputStream in =
        new DataInputStream(
            new BufferedInputStream(store.open(staging.path(folder + "/arrivals"), 0)))) {
      while (true) {
        arrivals.add(new Move(inOutput(in.readUTF()), inOutput(in.readUTF())));
      }
    } catch (EOFException end) {
      return arrivals;
    }
  }

  void seal() throws IOException {
    staging.create(folder + "/seal").close();
  }

  void unseal() throws IOException {
    staging.delete(folder + "/seal");
  }

  boolean stands() throws IOException {
    return staging.exists(folder + "/seal")
        || (staging.exists(folder + "/arrivals")
            && store.exists(output + "/" + OutputFolder.SUCCESS));
  }

  /** Once the arrivals are deleted, puts back what they replaced. */
  void restore(CommitLease lease) throws IOException {
    staging.delete(folder + "/arrivals");
    moveBack(replacedFolder(), output, lease);
    staging.delete(folder);
  }

  /** Removes the journal of a commit that stands, in an order that keeps it standing. */
  void discard() throws IOException {
    store.delete(replacedFolder());
    staging.delete(folder + "/arrivals");
    staging.delete(folder);
  }

  private void moveBack(String from, String to, CommitLease lease) throws IOException {
    List<Child> entries = new ArrayList<>(Staging.entriesIn(store, from));
    entries.sort(Comparator.comparing(entry -> entry.name().equals(OutputFolder.SUCCESS)));
    for (Child entry : entries) {
      String source = from + "/" + entry.name();
      String target = to + "/" + entry.name();
      lease.keep();
      if (!store.exists(target)) {
        store.rename(source, target);
      } else if (entry.isFolder()) {
        moveBack(source, target, lease);
      } else if (staging.isFenced()) {
        // Elsewhere a rename is a copy, which was made, and a delete, which was not.
        throw new IOException(target + " exists again. Remove either it or " + source + ".");
      }
    }
  }

  private String inOutput(String path) throws IOException {
    if (!path.startsWith("/") || !Staging.staysWithin(path.substring(1))) {
      throw new IOException(staging.path(folder) + " is damaged: it names " + path + ".");
    }
    return output + path;
  }
}
