package bulti.core.codec;

import com.esotericsoftware.kryo.util.MapReferenceResolver;
import java.io.NotSerializableException;
import java.io.UncheckedIOException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Kryo's table of a record's objects, with what Java's serialization methods need of it. */
final class KryoReferences extends MapReferenceResolver {
  private static final int NONE = -1;

  /** Marks an object that a reader will have only once its stand-in has been read. */
  private static final int REPLACING = -2;

  private int written;
  private @Nullable Consumer<Object> watcher;

  /** Reports each object that is written from now on. */
  void watch(@Nullable Consumer<Object> newWatcher) {
    watcher = newWatcher;
  }

  @Override
  @SuppressWarnings("unchecked") // Kryo's raw table.
  public int addWrittenObject(Object object) {
    if (watcher != null) {
      watcher.accept(object);
    }
    writtenObjects.put(object, written);
    return written++;
  }

  @Override
  public int getWrittenId(Object object) {
    int id = super.getWrittenId(object);
    if (id == REPLACING) {
      NotSerializableException cause =
          new NotSerializableException(
              object.getClass().getName()
                  + " is written as another object, so its parts cannot refer back to it. Make"
                  + " that reference transient.");
      throw new UncheckedIOException(cause);
    }
    return id;
  }

  @Override
  public void reset() {
    super.reset();
    written = 0;
  }

  /** Runs what writes the object's stand-in, and refuses a cycle through it. */
  @SuppressWarnings("unchecked") // Kryo's raw table.
  void whileReplacing(Object object, Runnable writing) {
    int id = super.getWrittenId(object);
    if (id == NONE) {
      writing.run();
      return;
    }
    writtenObjects.put(object, REPLACING);
    writing.run();
    writtenObjects.put(object, id);
  }

  /** Has the object written anew when it is next met. */
  @SuppressWarnings("unchecked") // Kryo's raw table.
  void forget(Object object) {
    writtenObjects.remove(object, NONE);
  }

  /** From now on, references to an object that was just read lead to what it resolved to. */
  void resolve(Object read, @Nullable Object resolved) {
    for (int id = readObjects.size() - 1; id >= 0 && read != resolved; id--) {
      if (readObjects.get(id) == read) {
        setReadObject(id, resolved);
        return;
      }
    }
  }
}
