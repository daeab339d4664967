package bulti.shell;

import bulti.core.closure.Closures;
import bulti.shell.SnippetClass.Member;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The shell's variables as they were when a job was submitted. Each task deserializes one with its
 * functions, and so gets its own copy of each value, as it does of what a lambda captures.
 */
public final class Variables implements Serializable {
  private static final long serialVersionUID = 1;
  private static final ThreadLocal<Variables> OF_TASK = new ThreadLocal<>();

  /** Stands for the copy of an object's field that each executor makes for itself. */
  private static final Copy NO_COPY = new Copy(null);

  private final HashMap<Member, byte[]> serialized = new HashMap<>();
  private final HashMap<Member, String> failures = new HashMap<>();

  /** The Scala objects that the driver had initialized. */
  private final HashSet<String> objects = new HashSet<>();

  /** By class and by the constant that names the field, so that a read allocates nothing. */
  private transient IdentityHashMap<Class<?>, IdentityHashMap<String, Copy>> copies =
      new IdentityHashMap<>();

  Variables() {}

  /** A task's own value of a variable. */
  public static final class Copy {
    public @Nullable Object value;

    Copy(@Nullable Object value) {
      this.value = value;
    }
  }

  /** What typed Java sees of a variable whose field, in this process, holds {@code own}. */
  public static @Nullable Object read(@Nullable Object own, Class<?> wrapper, String name) {
    Copy copy = copyInWrapper(wrapper, name);
    return copy == null ? own : copy.value;
  }

  /** Refuses an assignment in typed Java that the shell would never see. */
  public static void beforeWrite(Class<?> wrapper, String name) {
    if (OF_TASK.get() != null || !isOnDriver(wrapper)) {
      throw new IllegalStateException(
          "A task cannot assign to the shell's variable "
              + name
              + ". Use an accumulator, or return the value.");
    }
  }

  /** This task's copy of a snippet's variable. Null on the driver, which uses the field. */
  public static @Nullable Copy copyInWrapper(Class<?> wrapper, String name) {
    Variables task = OF_TASK.get();
    if (task != null) {
      return task.copyOf(wrapper, name);
    } else if (isOnDriver(wrapper)) {
      return null;
    }
    throw new IllegalStateException(
        "The shell's variable "
            + name
            + " was read outside a task's own thread. Copy it to a local variable first.");
  }

  /**
   * This task's copy of a Scala object's field. Null if it was sent none, and then the field itself
   * has been initialized.
   */
  public static @Nullable Copy copyInObject(Class<?> type, String name) {
    ObjectBody body = ObjectBody.of(type);
    Variables task = OF_TASK.get();
    if (task != null && task.hasObject(type.getName()) && !body.runsOnThisThread()) {
      Copy copy = task.copyOf(type, name);
      if (!copy.equals(NO_COPY)) {
        return copy;
      }
    }
    // A body on the driver may be waiting for the very thread that asks.
    if (!(isOnDriver(type) && body.hasStarted())) {
      body.run();
    }
    return null;
  }

  static boolean taskHasFieldsOf(Class<?> type) {
    Variables task = OF_TASK.get();
    return task != null && task.hasObject(type.getName());
  }

  /** Takes the serialized value, or no bytes for null. */
  void put(Member variable, byte[] value) {
    serialized.put(variable, value);
  }

  void putFailure(Member variable, String reason) {
    failures.put(variable, reason);
  }

  void putObject(String name) {
    objects.add(name);
  }

  boolean hasObject(String name) {
    return objects.contains(name);
  }

  private static boolean isOnDriver(Class<?> typed) {
    return typed.getClassLoader() instanceof SnippetLoader;
  }

  private Copy copyOf(Class<?> owner, String name) {
    IdentityHashMap<String, Copy> fields =
        copies.computeIfAbsent(owner, first -> new IdentityHashMap<>());
    Copy copy = fields.get(name);
    if (copy == null) {
      copy = restore(Member.field(owner.getName(), name));
      fields.put(name, copy);
    }
    return copy;
  }

  private Copy restore(Member variable) {
    byte[] value = serialized.get(variable);
    String failure = failures.get(variable);
    if (failure != null && hasObject(variable.owner())) {
      return NO_COPY;
    } else if (value == null) {
      throw new IllegalStateException(
          "The shell's variable "
              + variable.name()
              + " cannot be sent to tasks. "
              + (failure != null
                  ? failure
                  : "None of the job's functions names it. Copy it to a local variable first."));
    }
    try {
      ClassLoader loader = Thread.currentThread().getContextClassLoader();
      return new Copy(value.length == 0 ? null : Closures.deserialize(value, loader));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
    in.defaultReadObject();
    copies = new IdentityHashMap<>();
    OF_TASK.set(this);
  }
}
