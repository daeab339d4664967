package bulti.shell;

import bulti.core.closure.Closures;
import bulti.shell.SnippetClass.Variable;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The shell's variables as they were when a job was submitted. Each task deserializes one with its
 * functions, and so gets its own copy of each value, as it does of what a lambda captures.
 */
public final class Variables implements Serializable {
  private static final long serialVersionUID = 1;
  private static final ThreadLocal<Variables> OF_TASK = new ThreadLocal<>();

  private final HashMap<Variable, byte[]> serialized = new HashMap<>();
  private final HashMap<Variable, String> failures = new HashMap<>();

  /** By wrapper, which holds one variable, so that a read allocates nothing. */
  private transient IdentityHashMap<Class<?>, Object[]> copies = new IdentityHashMap<>();

  Variables() {}

  /** What typed code sees of a variable whose field, in this process, holds {@code own}. */
  public static @Nullable Object read(@Nullable Object own, Class<?> wrapper, String name) {
    Variables task = OF_TASK.get();
    if (task != null) {
      return task.copyOf(wrapper, name);
    }
    if (wrapper.getClassLoader() instanceof SnippetLoader) {
      return own;
    }
    throw new IllegalStateException(
        "The shell's variable "
            + name
            + " was read outside a task's own thread. Copy it to a local variable first.");
  }

  /** Refuses an assignment that the shell would never see. */
  public static void beforeWrite(Class<?> wrapper, String name) {
    if (OF_TASK.get() != null || !(wrapper.getClassLoader() instanceof SnippetLoader)) {
      throw new IllegalStateException(
          "A task cannot assign to the shell's variable "
              + name
              + ". Use an accumulator, or return the value.");
    }
  }

  boolean has(Variable variable) {
    return serialized.containsKey(variable) || failures.containsKey(variable);
  }

  /** Takes a serialized array whose one element is the value. */
  void put(Variable variable, byte[] value) {
    serialized.put(variable, value);
  }

  void putFailure(Variable variable, String reason) {
    failures.put(variable, reason);
  }

  private @Nullable Object copyOf(Class<?> wrapper, String name) {
    Object[] copy = copies.get(wrapper);
    if (copy == null) {
      copy = restore(new Variable(wrapper.getName(), name));
      copies.put(wrapper, copy);
    }
    return copy[0];
  }

  private Object[] restore(Variable variable) {
    byte[] value = serialized.get(variable);
    if (value == null) {
      String reason = failures.getOrDefault(variable, "None of the job's functions names it.");
      throw new IllegalStateException(
          "The shell's variable " + variable.name() + " cannot be sent to tasks. " + reason);
    }
    try {
      return (Object[]) Closures.deserialize(value, Thread.currentThread().getContextClassLoader());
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
