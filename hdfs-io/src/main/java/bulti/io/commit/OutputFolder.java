package bulti.io.commit;

import bulti.core.function.Rethrow;
import bulti.core.log.Log;
import bulti.core.task.TaskIdentity;
import bulti.io.commit.CommitPlan.Move;
import bulti.io.commit.CommitPlan.Staged;
import bulti.io.store.HadoopErrors;
import bulti.io.store.Store;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/**
 * The folder of one save.
 *
 * <p>Every attempt writes in the {@link Staging} folder, in a place of its own, and only the driver
 * moves anything out of there. So it does not matter what a forgotten attempt does, or when. {@code
 * _SUCCESS} is moved out of the save's mark too, so a driver that lost its mark cannot declare
 * success. A commit takes the {@link CommitLease}, makes a {@link CommitPlan}, and carries it out
 * as a {@link Publication}, which {@link #abort} takes back. If the driver dies instead, the next
 * save does that, among its {@link Leftovers}.
 */
public final class OutputFolder implements Serializable {
  static final String SUCCESS = "_SUCCESS";

  private static final long serialVersionUID = 1;
  private static final String MARK_SUCCESS = "mapreduce.fileoutputcommitter.marksuccessfuljobs";

  private final Store store;
  private final String path;
  private final WriteMode mode;
  private final boolean exclusive;
  private final boolean marksSuccess;
  private final Staging staging;
  private final transient Author author;
  private final transient CommitLease lease;
  private final transient Publication publication;
  private final transient Leftovers leftovers;
  private final transient SignOfLife signOfLife;
  private transient boolean madeFolder;

  /** The last step of a committer of Hadoop's kind. A commit writes {@code _SUCCESS} itself. */
  public interface JobCommit {
    void run() throws IOException;
  }

  public OutputFolder(
      Store store, String path, WriteMode mode, boolean marksSuccess, Author author) {
    try {
      this.path = store.qualify(path);
    } catch (IOException e) {
      throw Rethrow.unchecked(e);
    }
    this.store = store;
    this.mode = mode;
    this.exclusive = mode == WriteMode.CREATE;
    this.marksSuccess = marksSuccess;
    this.author = author;
    staging = new Staging(store, this.path, author.newMark(exclusive));
    lease = new CommitLease(staging);
    publication = new Publication(store, staging, lease);
    leftovers = new Leftovers(store, staging, lease);
    signOfLife = new SignOfLife(staging);
  }

  /** A save that writes {@code _SUCCESS} unless the configuration says not to. */
  public static OutputFolder of(Store store, String path, WriteMode mode, Author author) {
    boolean marksSuccess = Boolean.parseBoolean(store.option(MARK_SUCCESS, "true").strip());
    return new OutputFolder(store, path, mode, marksSuccess, author);
  }

  /** The same save, into a folder that may exist. */
  public OutputFolder shared() {
    return new OutputFolder(store, path, WriteMode.MERGE, marksSuccess, author);
  }

  public Store store() {
    return store;
  }

  /** As {@link #tryVacate}, but fails if the folder stays. */
  public void vacate() throws IOException {
    if (!tryVacate()) {
      throw HadoopErrors.outputExists(path);
    }
  }

  /**
   * Removes the folder if it is in the way and holds only what ended applications left unfinished,
   * and says whether the way is clear.
   */
  public boolean tryVacate() throws IOException {
    new CommitRecovery(store).settleAbove(path);
    return !exclusive || !store.exists(path) || new Takeover(store, staging).attempt(author);
  }

  /** Creates the folder. Of several exclusive saves that try at once, one succeeds. */
  public void claim() throws IOException {
    if (exclusive) {
      claimAlone();
    } else {
      join();
    }
    signOfLife.start();
  }

  /**
   * The receipt for a file that this attempt writes and that is to be published as {@code name}.
   */
  String fileReceipt(String name, TaskIdentity attempt) {
    return staging.mark() + "/" + attempt.id() + "." + name;
  }

  /** The receipt for a folder that this attempt fills. */
  String treeReceipt(TaskIdentity attempt) {
    return staging.trees() + "/" + attempt.id() + "/";
  }

  /** The receipt for a folder within {@code _temporary} whose whole content is to be published. */
  public String folderReceipt(String folder) throws IOException {
    String qualified = store.qualify(folder);
    if (!qualified.startsWith(staging.path(""))) {
      throw new IOException("The attempt's folder " + qualified + " is outside " + path + ".");
    }
    return qualified.substring(staging.path("").length()) + "/";
  }

  OutputStream create(String receipt) throws IOException {
    return staging.create(receipt);
  }

  OutputStream createWithFolders(String name) throws IOException {
    return store.createWithFolders(staging.path(name));
  }

  /** Fails if a file was created although the save is over, which a fence would have prevented. */
  void confirmCreated() throws IOException {
    if (!staging.isFenced()) {
      requireHeld();
    }
  }

  /** Removes what a failed attempt wrote, and the folders that it made anew if the save is over. */
  public void discard(String receipt, Throwable failure) {
    try {
      staging.delete(receipt);
      if ((receipt.endsWith("/") || !staging.isFenced()) && !isHeld()) {
        String folder = staging.path(receipt.substring(0, receipt.length() - 1));
        while (folder.length() > path.length()) {
          folder = folder.substring(0, folder.lastIndexOf('/'));
          store.deleteIfEmpty(folder);
        }
      }
    } catch (IOException e) {
      failure.addSuppressed(e);
    }
  }

  /** Whether the save is still going on. */
  public boolean isHeld() throws IOException {
    return staging.isHeld();
  }

  /** Fails unless the save is still going on. */
  public void requireHeld() throws IOException {
    if (!isHeld()) {
      throw new IOException("The save to " + path + " is over, or its folder was removed.");
    }
  }

  /**
   * Publishes these attempts, then {@code _SUCCESS}.
   *
   * @param receipts one for each partition. An empty one stands for no files
   * @param plainParts whether the format is known to name its files {@code part-NNNNN}
   */
  public void commit(List<String> receipts, boolean plainParts) throws IOException {
    publish(plan(receipts, plainParts));
    if (marksSuccess) {
      String ready = staging.mark() + "/" + SUCCESS;
      confirmCreated();
      staging.create(ready).close();
      publication.move(List.of(new Move(staging.path(ready), path + "/" + SUCCESS)));
    } else {
      publication.seal();
    }
    finish(true);
  }

  /** Publishes these attempts, and leaves the rest to a committer that expects to find them so. */
  public void publishBefore(JobCommit committer, List<String> receipts) throws IOException {
    publish(plan(receipts, false));
    publication.seal();
    committer.run();
    finish(false);
  }

  /**
   * Lets a committer publish these attempts, unless that would lose or mix rows. No earlier part is
   * removed for it, since it may have its own way with them.
   */
  public void commitThrough(JobCommit committer, List<String> receipts) throws IOException {
    CommitPlan plan = plan(receipts, false);
    if (!plan.leftOver().isEmpty()) {
      throw CommitPlan.wouldMix(plan.leftOver().get(0));
    }
    withdrawSuccess(plan);
    publication.seal();
    boolean changed = true;
    try {
      committer.run();
    } catch (IOException | RuntimeException e) {
      changed = !plan.isUntouched();
      throw e;
    } finally {
      if (changed) {
        publication.forget();
      }
    }
    finish(false);
  }

  /** Puts back what a failed commit has changed, unless the folder has passed to a later run. */
  public void rollBack() throws IOException {
    try {
      if (isHeld()) {
        publication.undo();
      }
    } finally {
      signOfLife.stop();
      lease.release();
    }
  }

  /** Removes all that this save wrote, unless the folder has passed to a later run. */
  public void abort() throws IOException {
    rollBack();
    if (isHeld()) {
      staging.revokeMark();
      leaveStaging(true);
      removeIfEmpty();
    }
  }

  /** Removes what a committer published in a folder of this save's own, and lets it tidy up. */
  public void abortThrough(JobCommit committer) throws IOException {
    if (exclusive && isHeld() && !store.exists(path + "/" + SUCCESS)) {
      staging.deleteAllBeside();
    }
    try {
      // It deletes all of _temporary, where another's commit may be keeping the old output.
      lease.acquire();
      leftovers.settleCommits();
      committer.run();
    } finally {
      lease.release();
    }
  }

  /** Removes the folder if it is this save's and nothing is left in it. */
  public void removeIfEmpty() throws IOException {
    if (exclusive || madeFolder) {
      store.deleteIfEmpty(path);
    }
  }

  private void claimAlone() throws IOException {
    try {
      staging.createMark();
      staging.create(Staging.CLAIM).close();
    } catch (IOException e) {
      if (!store.exists(path)) {
        throw e;
      }
      boolean taken = staging.exists(Staging.CLAIM) || !staging.isAlone();
      staging.delete(staging.mark());
      store.deleteIfEmpty(staging.path(""));
      store.deleteIfEmpty(path);
      throw taken ? HadoopErrors.outputExists(path) : e;
    }
    // Another save may have come and gone since this one looked.
    if (!staging.isAlone()) {
      leaveStaging(false);
      throw HadoopErrors.outputExists(path);
    }
  }

  private void join() throws IOException {
    Store.Entry found = store.status(path);
    if (found != null && !found.isFolder()) {
      throw new IOException(path + " is a file, and a save makes a folder. Remove or rename it.");
    }
    // That is where a path ends up when a script's variable is empty.
    String own = path.endsWith("/") ? path : path + "/";
    if (mode == WriteMode.OVERWRITE && (store.qualify(".") + "/").startsWith(own)) {
      throw new IOException(
          path + " is or holds the working directory, so it is not overwritten. Check the path.");
    }
    madeFolder = found == null;
    staging.createMark();
    try {
      if (leftovers.exist()) {
        lease.acquire();
        leftovers.clear();
        lease.release();
      }
    } catch (IOException e) {
      abort();
      throw e;
    }
  }

  private CommitPlan plan(List<String> receipts, boolean plainParts) throws IOException {
    requireHeld();
    List<Staged> staged = new ArrayList<>();
    for (int partition = 0; partition < receipts.size(); partition++) {
      String receipt = receipts.get(partition);
      if (receipt.endsWith("/")) {
        String folder = staging.path(receipt.substring(0, receipt.length() - 1));
        staged.addAll(CommitPlan.contentOf(store, folder, partition, false));
      } else if (!receipt.isEmpty()) {
        String name = receipt.substring(receipt.indexOf('.', staging.mark().length()) + 1);
        staged.add(new Staged(name, staging.path(receipt), false, partition, false));
      }
    }
    if (marksSuccess) {
      staged.removeIf(entry -> entry.name().equals(SUCCESS));
    }
    lease.acquire();
    leftovers.clear();
    CommitPlan plan = new CommitPlan(store, staging, mode, staged, receipts.size(), plainParts);
    for (String file : plan.displaced()) {
      if (exclusive) {
        throw new IOException("Another writer has put " + file + " in this save's folder.");
      }
      if (mode == WriteMode.APPEND && !Store.isHidden(file.substring(file.lastIndexOf('/') + 1))) {
        throw new IOException("This save only adds files, and " + file + " exists.");
      }
    }
    return plan;
  }

  private void publish(CommitPlan plan) throws IOException {
    publication.gather(plan.gatherings());
    withdrawSuccess(plan);
    List<String> displaced = plan.displaced();
    displaced.remove(path + "/" + SUCCESS);
    publication.setAside(displaced);
    List<Move> arrivals = plan.levels().stream().flatMap(List::stream).toList();
    // Parts in a folder of the save's own are known for its work without a journal.
    if (!exclusive
        || plan.found(SUCCESS)
        || !arrivals.stream()
            .allMatch(move -> Takeover.recognises(move.to().substring(path.length() + 1)))) {
      publication.announce(arrivals);
    }
    for (List<Move> level : plan.levels()) {
      publication.move(level);
    }
  }

  private void withdrawSuccess(CommitPlan plan) throws IOException {
    if (plan.found(SUCCESS)) {
      publication.setAside(List.of(path + "/" + SUCCESS));
    }
  }

  private void finish(boolean removeAttempts) {
    try {
      try {
        publication.forget();
      } finally {
        signOfLife.stop();
        lease.release();
      }
      leaveStaging(removeAttempts);
    } catch (IOException e) {
      // The output is whole, and readers skip what a late attempt may still be writing here.
      Log.of(OutputFolder.class).warn(staging.path("") + " could not be removed.", e);
    }
  }

  /** All saves' attempts share the committers' folders, so the last to leave removes them. */
  private void leaveStaging(boolean removeAttempts) throws IOException {
    staging.delete(staging.mark());
    List<String> names = staging.names();
    if (names.remove(staging.trees())) {
      staging.delete(staging.trees());
    }
    List<String> attempts = new ArrayList<>(names);
    attempts.removeIf(name -> !Staging.isCommitters(name));
    if (removeAttempts && exclusive && names.stream().noneMatch(Author::isShared)) {
      staging.delete("");
      return;
    }
    if (exclusive) {
      staging.delete(Staging.CLAIM);
    } else if (removeAttempts && attempts.equals(names)) {
      for (String folder : attempts) {
        staging.delete(folder);
      }
    }
    store.deleteIfEmpty(staging.path(""));
  }
}
