package bulti.io.commit;

import bulti.core.log.Log;
import bulti.io.store.Store;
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

  private static final long serialVersionUID = 1;
  private static final String TOKEN = "/unfenced/held";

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
    return namesIn(store, path(""));
  }

  /** None if the folder is gone, which a rival save may bring about at any moment. */
  static List<String> namesIn(Store store, String folder) throws IOException {
    List<String> names = new ArrayList<>();
    try {
      for (Store.Child entry : store.children(folder)) {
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

  String path(String name) {
    return output + "/" + NAME + "/" + name;
  }

  @Override
  public String toString() {
    return output;
  }
}
