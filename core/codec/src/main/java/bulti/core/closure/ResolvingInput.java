package bulti.core.closure;

import bulti.core.module.EngineModule;
import bulti.core.module.MissingFeatures;
import java.io.IOException;
import java.io.InputStream;
import java.io.InvalidObjectException;
import java.io.ObjectInputStream;
import java.io.ObjectStreamClass;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An object stream that finds classes in the application's loader, and names one that it lacks. */
public class ResolvingInput extends ObjectInputStream {
  private static final List<Class<?>> PRIMITIVES =
      List.of(
          boolean.class,
          byte.class,
          char.class,
          short.class,
          int.class,
          long.class,
          float.class,
          double.class,
          void.class);

  private final ClassLoader loader;
  private @Nullable ClassNotFoundException missing;

  public ResolvingInput(InputStream in, ClassLoader loader) throws IOException {
    super(in);
    this.loader = loader;
  }

  /** The class, primitive or not, that has this binary name. */
  public static Class<?> findClass(String name, ClassLoader loader) throws ClassNotFoundException {
    if (name.indexOf('.') < 0) {
      for (Class<?> primitive : PRIMITIVES) {
        if (primitive.getName().equals(name)) {
          return primitive;
        }
      }
    }
    try {
      Class<?> found = Class.forName(name, false, loader);
      if (MissingFeatures.StandIn.class.isAssignableFrom(found)) {
        throw new ClassNotFoundException(name);
      }
      return found;
    } catch (ClassNotFoundException e) {
      return Optional.<Class<?>>ofNullable(EngineModule.renamed(name)).orElseThrow(() -> e);
    }
  }

  /** Words a {@link ClassNotFoundException} or a {@link NoClassDefFoundError} for the user. */
  public static IOException explainMissing(Throwable cause) {
    String subject = String.valueOf(cause.getMessage());
    return new IOException(
        subject.indexOf(' ') >= 0
            ? subject
            : MissingFeatures.sentenceForClass(MissingFeatures.className(subject)),
        cause);
  }

  /** Reads an object graph. After a failure the stream is of no more use. */
  public final @Nullable Object readGraph() throws IOException {
    missing = null;
    try {
      return readObject();
    } catch (ClassNotFoundException | NoClassDefFoundError e) {
      throw explainMissing(e);
    } catch (IOException | RuntimeException e) {
      // The stream reads on past a missing class, and then trips over what it could not finish.
      if (missing != null) {
        throw explainMissing(missing);
      } else if (e instanceof ClassCastException
          && String.valueOf(e.getMessage()).contains(SerializedLambda.class.getName())) {
        throw new InvalidObjectException(
            "A lambda captures an object that holds the lambda, which Java serialization cannot"
                + " restore. Write the function as a class.");
      }
      throw e;
    }
  }

  @Override
  protected Class<?> resolveClass(ObjectStreamClass type) throws ClassNotFoundException {
    Class<?> known = type.forClass();
    return known != null ? known : find(type.getName());
  }

  @Override
  @SuppressWarnings("deprecation") // The stream needs the class itself, not an instance.
  protected final Class<?> resolveProxyClass(String[] names) throws ClassNotFoundException {
    Class<?>[] interfaces = new Class<?>[names.length];
    ClassLoader owner = loader;
    for (int i = 0; i < names.length; i++) {
      interfaces[i] = find(names[i]);
      if (!Modifier.isPublic(interfaces[i].getModifiers())) {
        owner = interfaces[i].getClassLoader();
      }
    }
    return Proxy.getProxyClass(owner, interfaces);
  }

  private Class<?> find(String name) throws ClassNotFoundException {
    try {
      return findClass(name, loader);
    } catch (ClassNotFoundException e) {
      if (missing == null) {
        missing = e;
      }
      throw e;
    }
  }
}
