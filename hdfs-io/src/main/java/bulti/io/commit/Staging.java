package bulti.io.commit;

import bulti.core.log.Log;
import bulti.io.store.Store;
import bulti.io.store.Store.Child;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.util.ArrayList;
import java.util.List;

/**
 * An output's {@code _temporary} folder, as one save uses it. Names are relative to it.
 *
 * <p>The save's <em>mark</em> is a folder there that says whose the unfinished output is. Removing
 * it <em>fences</em> the save: nothing more can be created in it, or moved out of it. An object
 * store creates a file whether or not its folder exists, so there the save looks for a token in the
 * mark instead, which leaves a moment between the look and the act.
 */
final class Staging implements Serializable {
  static final String NAME = "_temporary";

  /** The file that only one of several exclusive saves can create. */
  static final String CLAIM = "claim";

  /** What follows a mark that another has fenced. */
  static final String LOST = ".lost.";

  private static final long serialVersionUID = 1;
  private static final String UNFENCED = "/unfenced";
  private static final String TOKEN = UNFENCED + "/held";

  private final Store store;
  private final String output;
  private final String mark;

  /** Settled by {@link #createMark}, before the save is shipped. */
  private boolean fenced = true;

  Staging(Store store, String output, String mark) {
    this.store = store;
    this.output = output;
    this.mark = mark;
  }

  /** The same folder, as the save with another mark uses it. */
  Staging of(String otherMark) throws IOException {
    Staging other = new Staging(store, output, otherMark);
    other.fenced = !exists(otherMark + UNFENCED);
    return other;
  }

  /** Hadoop's committers keep attempts in a numbered folder, which no mark's name is. */
  static boolean isCommitters(String name) {
    return name.matches("\\d+");
  }

  /** Whether a relative path names something below the folder that it starts from. */
  static boolean staysWithin(String path) {
    for (String step : path.split("/", -1)) {
      if (step.isEmpty() || step.equals(".") || step.equals("..")) {
        return false;
      }
    }
    return true;
  }

  String output() {
    return output;
  }

  /** Where attempts make folders. Doing that in the mark would bring back one that is gone. */
  String trees() {
    return mark + ".trees";
  }

  String mark() {
    return mark;
  }

  boolean isFenced() {
    return fenced;
  }

  /** Also finds out whether the file system refuses a file whose folder is missing. */
  void createMark() throws IOException {
    store.createFolders(path(mark));
    try {
      store.create(path(mark + TOKEN)).close();
    } catch (FileNotFoundException | NoSuchFileException refused) {
      return;
    } catch (IOException | UnsupportedOperationException notImplemented) {
      store.createWithFolders(path(mark + TOKEN)).close();
    }
    fenced = false;
    Log.of(OutputFolder.class)
        .warn(
            output
                + " is on a file system that cannot shut out a second writer or a late attempt, and"
                + " that may copy each file to commit it. Let one job write there at a time, and"
                + " see \"Object stores\" in docs/files.md.");
  }

  /** Whether the save is still going on. */
  boolean isHeld() throws IOException {
    return exists(fenced ? mark : mark + TOKEN);
  }

  /** Shuts out the save that began with this mark, and gives the place of the mark's content. */
  Staging fence(String original) throws IOException {
    if (!fenced) {
      delete(mark + TOKEN);
      return this;
    }
    String lost = original + LOST + Author.token();
    store.rename(path(mark), path(lost));
    return new Staging(store, output, lost);
  }

  /** Removes the mark while attempts may still be writing in it. */
  void revokeMark() throws IOException {
    if (fenced) {
      // Attempts that are being killed can create nothing in a mark that has moved.
      store.rename(path(mark), path(mark + ".failed"));
    }
    delete(fenced ? mark + ".failed" : mark);
  }

  OutputStream create(String name) throws IOException {
    return fenced ? store.create(path(name)) : store.createWithFolders(path(name));
  }

  boolean exists(String name) throws IOException {
    return store.exists(path(name));
  }

  void delete(String name) throws IOException {
    store.delete(path(name));
  }

  List<String> names() throws IOException {
    return namesIn(path(""));
  }

  /** What the output's folder holds but for this one. */
  List<String> namesBeside() throws IOException {
    List<String> names = namesIn(output);
    names.remove(NAME);
    return names;
  }

  /** Whether the output's folder holds this one and nothing else. */
  boolean isAlone() throws IOException {
    return namesIn(output).equals(List.of(NAME));
  }

  void deleteAllBeside() throws IOException {
    for (String name : namesBeside()) {
      store.delete(output + "/" + name);
    }
  }

  private List<String> namesIn(String folder) throws IOException {
    List<String> names = new ArrayList<>();
    for (Child entry : entriesIn(store, folder)) {
      names.add(entry.name());
    }
    return names;
  }

  /** None if the folder is gone, which a rival save may bring about at any moment. */
  static List<Child> entriesIn(Store store, String folder) throws IOException {
    try {
      return store.children(folder);
    } catch (FileNotFoundException | NoSuchFileException | NotDirectoryException e) {
      return new ArrayList<>();
    } catch (IOException e) {
      if (store.exists(folder)) {
        throw e;
      }
      return new ArrayList<>();
    }
  }

  String path(String name) {
    return output + "/" + NAME + "/" + name;
  }

  @Override
  public String toString() {
    return output;
  }
}
