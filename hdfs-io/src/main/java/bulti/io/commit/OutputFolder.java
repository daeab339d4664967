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
 * as a {@link Publication}, which {@link #abort} takes back.
 */
public final class OutputFolder implements Serializable {
  private static final long serialVersionUID = 1;
  private static final String SUCCESS = "_SUCCESS";
  private static final String CLAIM = "claim";
  private static final String MARK_SUCCESS = "mapreduce.fileoutputcommitter.marksuccessfuljobs";

  /** Hadoop's committers keep attempts in a numbered folder, which no mark's name is. */
  private static final String COMMITTER_FOLDER = "\\d+";

  private final Store store;
  private final String path;
  private final boolean exclusive;
  private final boolean marksSuccess;
  private final Staging staging;
  private final transient Author author;
  private final transient CommitLease lease;
  private final transient Publication publication;

  /** The last step of a committer of Hadoop's kind. It writes {@code _SUCCESS} itself. */
  public interface JobCommit {
    void run() throws IOException;
  }

  /**
   * A save to {@code path}.
   *
   * @param exclusive false to write into a folder that may exist, replacing an earlier run's parts
   */
  public OutputFolder(
      Store store, String path, boolean exclusive, boolean marksSuccess, Author author) {
    try {
      this.path = store.qualify(path);
    } catch (IOException e) {
      throw Rethrow.unchecked(e);
    }
    this.store = store;
    this.exclusive = exclusive;
    this.marksSuccess = marksSuccess;
    this.author = author;
    staging = new Staging(store, this.path, exclusive ? author.newMark() : Author.anonymousMark());
    lease = new CommitLease(staging);
    publication = new Publication(store, staging, this.path, lease);
  }

  /** A save that writes {@code _SUCCESS} unless the configuration says not to. */
  public static OutputFolder of(Store store, String path, boolean exclusive, Author author) {
    boolean marksSuccess = Boolean.parseBoolean(store.option(MARK_SUCCESS, "true").strip());
    return new OutputFolder(store, path, exclusive, marksSuccess, author);
  }

  /** The same save, into a folder that may exist. */
  public OutputFolder shared() {
    return new OutputFolder(store, path, false, marksSuccess, author);
  }

  /** As {@link #tryVacate}, but fails if the folder stays. */
  public void vacate() throws IOException {
    if (!tryVacate()) {
      throw HadoopErrors.outputExists(path);
    }
  }

  /** Removes the folder if an earlier run left it unfinished, and says whether the way is clear. */
  public boolean tryVacate() throws IOException {
    if (!exclusive || !store.exists(path)) {
      return true;
    }
    List<String> marks = staging.names();
    marks.removeIf(name -> name.equals(CLAIM) || name.matches(COMMITTER_FOLDER));
    if (marks.isEmpty() || !marks.stream().allMatch(author::inherits) || !holdsOnlyParts()) {
      return false;
    }
    // The earlier driver may still be alive. Once its marks are renamed it can publish no more.
    for (String old : marks) {
      store.rename(staging.path(old), staging.path(old + ".lost"));
    }
    if (!holdsOnlyParts()) {
      return false;
    }
    deleteAllButStaging();
    staging.delete("");
    store.deleteIfEmpty(path);
    return true;
  }

  /** Creates the folder. Of several exclusive saves that try at once, one succeeds. */
  public void claim() throws IOException {
    try {
      staging.createMark();
      if (!exclusive) {
        return;
      }
      staging.create(CLAIM).close();
    } catch (IOException e) {
      if (!exclusive || !store.exists(path)) {
        throw e;
      }
      boolean taken = staging.exists(CLAIM) || !holdsOnlyStaging();
      staging.delete(staging.mark());
      store.deleteIfEmpty(staging.path(""));
      store.deleteIfEmpty(path);
      throw taken ? HadoopErrors.outputExists(path) : e;
    }
    // Another save may have come and gone since this one looked.
    if (!holdsOnlyStaging()) {
      leaveStaging(false);
      throw HadoopErrors.outputExists(path);
    }
  }

  /**
   * The receipt for a file that this attempt writes and that is to be published as {@code name}.
   */
  String fileReceipt(String name, TaskIdentity attempt) {
    return staging.mark() + "/" + attempt.id() + "." + name;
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

  /** Fails if a file was created although the save is over, which a fence would have prevented. */
  void confirmCreated() throws IOException {
    if (!staging.isFenced()) {
      requireHeld();
    }
  }

  /** Removes what an attempt wrote, and the folders that it made anew if the save is over. */
  public void discard(String receipt) throws IOException {
    staging.delete(receipt);
    if ((receipt.endsWith("/") || !staging.isFenced()) && !isHeld()) {
      String folder = staging.path(receipt.substring(0, receipt.length() - 1));
      while (folder.length() > path.length()) {
        folder = folder.substring(0, folder.lastIndexOf('/'));
        store.deleteIfEmpty(folder);
      }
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
    }
    finish(true);
  }

  /** Publishes these attempts, and leaves the rest to a committer that expects to find them so. */
  public void publishBefore(JobCommit committer, List<String> receipts) throws IOException {
    publish(plan(receipts, false));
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

  /** Removes what a committer published in a folder that is this save's alone. */
  public void unpublishAll() throws IOException {
    if (exclusive && isHeld() && !store.exists(path + "/" + SUCCESS)) {
      deleteAllButStaging();
    }
  }

  /** Removes the folder if it is this save's and nothing is left in it. */
  public void removeIfEmpty() throws IOException {
    if (exclusive) {
      store.deleteIfEmpty(path);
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
    CommitPlan plan = new CommitPlan(store, path, staged, receipts.size(), plainParts);
    if (exclusive && !plan.displaced().isEmpty()) {
      throw new IOException(
          "Another writer has put " + plan.displaced().get(0) + " in this save's folder.");
    }
    return plan;
  }

  private void publish(CommitPlan plan) throws IOException {
    withdrawSuccess(plan);
    List<String> displaced = plan.displaced();
    displaced.remove(path + "/" + SUCCESS);
    publication.setAside(displaced);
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
    publication.forget();
    try {
      lease.release();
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
    List<String> attempts = new ArrayList<>(names);
    attempts.removeIf(name -> !name.matches(COMMITTER_FOLDER));
    if (removeAttempts && exclusive && names.stream().noneMatch(Author::isAnonymous)) {
      staging.delete("");
      return;
    }
    if (exclusive) {
      staging.delete(CLAIM);
    } else if (removeAttempts && attempts.equals(names)) {
      for (String folder : attempts) {
        staging.delete(folder);
      }
    }
    store.deleteIfEmpty(staging.path(""));
  }

  private boolean holdsOnlyStaging() throws IOException {
    return Staging.namesIn(store, path).equals(List.of(Staging.NAME));
  }

  private boolean holdsOnlyParts() throws IOException {
    return Staging.namesIn(store, path).stream()
        .allMatch(name -> name.equals(Staging.NAME) || name.startsWith("part-"));
  }

  private void deleteAllButStaging() throws IOException {
    for (String name : Staging.namesIn(store, path)) {
      if (!name.equals(Staging.NAME)) {
        store.delete(path + "/" + name);
      }
    }
  }
}
