package bulti.executor.jit;

import bulti.core.bytes.Raw;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.invoke.MethodHandles;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;

/**
 * Loads one class many times over, once for each function that it calls. The JVM profiles calls by
 * class, so one shared class would see every function of the application and inline none.
 *
 * <p>The template has no nested class or lambda, and its clones are known by its supertype {@code
 * T}. A clone is handed out as a blank instance, which is only good for making others.
 */
public final class ClassClones<T> {
  /** A function that meets ever new neighbours keeps the classes for its latest ones alone. */
  private static final int MOST_PER_FUNCTION = 32;

  private final MethodHandles.Lookup lookup;
  private final Class<T> supertype;
  private final byte[] template;

  /** For a function's class, a blank for each class of neighbour, least recently used first. */
  private final ClassValue<Map<Class<?>, T>> blanks =
      new ClassValue<>() {
        @Override
        protected Map<Class<?>, T> computeValue(Class<?> function) {
          return new LinkedHashMap<>(4, 0.75f, true);
        }
      };

  /** Clones of {@code template}, which is in the package of {@code lookup}. */
  public ClassClones(MethodHandles.Lookup lookup, Class<T> supertype, Class<? extends T> template) {
    this.lookup = lookup;
    this.supertype = supertype;
    try (InputStream in = template.getResourceAsStream(template.getSimpleName() + ".class")) {
      this.template = Objects.requireNonNull(in).readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A blank of the clone for this function's class. */
  public T blankFor(Object function) {
    return blankFor(function, function);
  }

  /** A blank of the clone for this function's class, where it also calls such a neighbour. */
  public T blankFor(Object function, Object neighbour) {
    Map<Class<?>, T> known = blanks.get(function.getClass());
    synchronized (known) {
      T blank = known.get(neighbour.getClass());
      if (blank == null) {
        blank = newBlank();
        known.put(neighbour.getClass(), blank);
        if (known.size() > MOST_PER_FUNCTION) {
          known.remove(known.keySet().iterator().next());
        }
      }
      return blank;
    }
  }

  private T newBlank() {
    try {
      Class<?> clone = lookup.defineHiddenClass(template, true).lookupClass();
      return supertype.cast(Raw.UNSAFE.allocateInstance(clone));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Could not load another " + supertype.getName(), e);
    }
  }
}
