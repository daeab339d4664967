package bulti.io.commit;

import bulti.core.function.Rethrow;
import bulti.core.log.Log;
import bulti.core.message.TaskSpec;
import bulti.io.store.HadoopErrors;
import bulti.io.store.Store;
import bulti.io.store.Store.Entry;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The folder of one save.
 *
 * <p>Every attempt writes under {@code _temporary}, in a place of its own, and only the driver
 * moves anything out of there. So it does not matter what a forgotten attempt does, or when. The
 * save's <em>mark</em>, a folder in {@code _temporary}, says whose the unfinished output is. {@code
 * _SUCCESS} is moved out of the mark too, so a driver that lost its mark cannot declare success.
 */
public final class OutputFolder implements Serializable {
  private static final long serialVersionUID = 1;
  private static final String SUCCESS = "_SUCCESS";
  private static final String TEMPORARY = "_temporary";
  private static final String CLAIM = "claim";
  private static final String MARK_SUCCESS = "mapreduce.fileoutputcommitter.marksuccessfuljobs";

  /** Hadoop's committers keep attempts in a numbered folder, which no mark's name is. */
  private static final String COMMITTER_FOLDER = "\\d+";

  private final Store store;
  private final String path;
  private final boolean exclusive;
  private final boolean marksSuccess;
  private final String mark;
  private final transient Author author;
  private final transient Set<String> published = new HashSet<>();

  /**
   * A save to {@code path}.
   *
   * @param exclusive false to write into a folder that may exist, replacing files of the same name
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
    this.mark = exclusive ? author.newMark() : Author.anonymousMark();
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
    List<String> marks = names(temporary(""));
    marks.removeIf(name -> name.equals(CLAIM) || name.matches(COMMITTER_FOLDER));
    if (marks.isEmpty() || !marks.stream().allMatch(author::inherits) || !holdsOnlyParts()) {
      return false;
    }
    // The earlier driver may still be alive. Once its marks are renamed it can publish no more.
    for (String old : marks) {
      store.rename(temporary(old), temporary(old + ".lost"));
    }
    if (!holdsOnlyParts()) {
      return false;
    }
    deleteAllButTemporary();
    store.delete(temporary(""));
    store.deleteIfEmpty(path);
    return true;
  }

  /** Creates the folder. Of several exclusive saves that try at once, one succeeds. */
  public void claim() throws IOException {
    try {
      store.createFolders(temporary(mark));
      if (!exclusive) {
        return;
      }
      store.create(temporary(CLAIM)).close();
    } catch (IOException e) {
      if (!exclusive || !store.exists(path)) {
        throw e;
      }
      boolean taken = store.exists(temporary(CLAIM)) || !holdsOnlyTemporary();
      store.delete(temporary(mark));
      store.deleteIfEmpty(temporary(""));
      store.deleteIfEmpty(path);
      throw taken ? HadoopErrors.outputExists(path) : e;
    }
    // Another save may have come and gone since this one looked.
    if (!holdsOnlyTemporary()) {
      store.delete(temporary(CLAIM));
      store.delete(temporary(mark));
      store.deleteIfEmpty(temporary(""));
      throw HadoopErrors.outputExists(path);
    }
  }

  /**
   * The receipt for a file that this attempt writes and that is to be published as {@code name}.
   */
  String fileReceipt(String name, TaskSpec attempt) {
    return mark + "/" + attempt.id() + "." + name;
  }

  /** The receipt for a folder within {@code _temporary} whose whole content is to be published. */
  public String folderReceipt(String folder) throws IOException {
    String qualified = store.qualify(folder);
    if (!qualified.startsWith(temporary(""))) {
      throw new IOException("The attempt's folder " + qualified + " is outside " + path + ".");
    }
    return qualified.substring(temporary("").length()) + "/";
  }

  OutputStream create(String receipt) throws IOException {
    return store.create(temporary(receipt));
  }

  /** Removes what an attempt wrote, and the folders that it made anew if the save is over. */
  public void discard(String receipt) throws IOException {
    store.delete(temporary(receipt));
    if (receipt.endsWith("/") && !isHeld()) {
      String folder = temporary(receipt.substring(0, receipt.length() - 1));
      while (folder.length() > path.length()) {
        folder = folder.substring(0, folder.lastIndexOf('/'));
        store.deleteIfEmpty(folder);
      }
    }
  }

  /** Whether the save is still going on. */
  public boolean isHeld() throws IOException {
    return store.exists(temporary(mark));
  }

  /** Fails unless the save is still going on. */
  public void requireHeld() throws IOException {
    if (!isHeld()) {
      throw new IOException("The save to " + path + " is over, or its folder was removed.");
    }
  }

  /** Publishes these attempts, then {@code _SUCCESS}. An empty receipt stands for no files. */
  public void commit(List<String> receipts) throws IOException {
    if (!exclusive) {
      store.delete(path + "/" + SUCCESS);
    }
    for (String receipt : receipts) {
      if (receipt.endsWith("/")) {
        merge(temporary(receipt), path);
      } else if (!receipt.isEmpty()) {
        String name = receipt.substring(receipt.indexOf('.', mark.length()) + 1);
        publish(temporary(receipt), path + "/" + name);
      }
    }
    if (marksSuccess) {
      String ready = temporary(mark + "/" + SUCCESS);
      store.create(ready).close();
      store.rename(ready, path + "/" + SUCCESS);
    }
    published.clear();
    try {
      removeTemporary();
    } catch (IOException e) {
      // The output is whole, and readers skip what a late attempt may still be writing here.
      Log.of(OutputFolder.class).warn(temporary("") + " could not be removed.", e);
    }
  }

  /** Removes all that this save wrote, unless the folder has passed to a later run. */
  public void abort() throws IOException {
    if (!isHeld()) {
      return;
    }
    if (exclusive) {
      store.delete(path + "/" + SUCCESS);
    }
    for (String file : published) {
      store.delete(file);
    }
    // Attempts that are being killed can create nothing in a mark that has moved.
    store.rename(temporary(mark), temporary(mark + ".failed"));
    store.delete(temporary(mark + ".failed"));
    removeTemporary();
    if (exclusive) {
      store.deleteIfEmpty(path);
    }
  }

  /** Before {@link #abort}, removes what a committer other than this class published. */
  public void unpublishAll() throws IOException {
    if (exclusive && isHeld()) {
      deleteAllButTemporary();
    }
  }

  /** Removes the folder if it is this save's and nothing is left in it. */
  public void removeIfEmpty() throws IOException {
    if (exclusive) {
      store.deleteIfEmpty(path);
    }
  }

  private void removeTemporary() throws IOException {
    if (exclusive) {
      store.delete(temporary(""));
      return;
    }
    store.delete(temporary(mark));
    if (names(temporary("")).stream().allMatch(name -> name.matches(COMMITTER_FOLDER))) {
      store.delete(temporary(""));
    }
  }

  private void merge(String from, String to) throws IOException {
    for (Entry entry : store.list(from)) {
      String target = to + "/" + entry.name();
      if (entry.isFolder() && store.exists(target)) {
        merge(entry.path(), target);
      } else if (!published.contains(target)
          && !(exclusive && isBelowTop(to) && store.exists(target))) {
        publish(entry.path(), target);
      } else if (!entry.name().startsWith("_") && !entry.name().startsWith(".")) {
        // Hadoop would quietly keep one of them.
        throw new IOException("Several partitions wrote " + target + ". Give each its own name.");
      }
    }
  }

  private boolean isBelowTop(String folder) {
    return folder.length() > path.length();
  }

  private void publish(String from, String to) throws IOException {
    if (!exclusive) {
      store.delete(to);
    }
    published.add(to);
    store.rename(from, to);
  }

  private boolean holdsOnlyTemporary() throws IOException {
    return names(path).equals(List.of(TEMPORARY));
  }

  private boolean holdsOnlyParts() throws IOException {
    return names(path).stream()
        .allMatch(name -> name.equals(TEMPORARY) || name.startsWith("part-"));
  }

  private void deleteAllButTemporary() throws IOException {
    for (String name : names(path)) {
      if (!name.equals(TEMPORARY)) {
        store.delete(path + "/" + name);
      }
    }
  }

  /** None if the folder is gone, which a rival save may bring about at any moment. */
  private List<String> names(String folder) throws IOException {
    List<String> names = new ArrayList<>();
    try {
      for (Entry entry : store.list(folder)) {
        names.add(entry.name());
      }
    } catch (FileNotFoundException | NoSuchFileException | NotDirectoryException e) {
      return names;
    } catch (IOException e) {
      if (store.exists(folder)) {
        throw e;
      }
    }
    return names;
  }

  private String temporary(String name) {
    return path + "/" + TEMPORARY + "/" + name;
  }
}
