package bulti.core.loading;

import bulti.core.module.MissingFeatures.StandIn;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Iterator;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Empty types for missing classes that only a signature or the verifier needs.
 *
 * <p>To restore one lambda, the JVM loads the parameter types of every method of its class, and so
 * of all its other lambdas. One that is never run would fail them all. So would one in which the
 * verifier looks up a type, before any code of the class runs. Code that does use a stand-in fails
 * with a {@link LinkageError} that names it, which {@link LinkageErrors} words.
 */
final class StandIns {
  /** For each, the sentence that says what is missing. */
  private static final Map<String, String> MADE = new ConcurrentHashMap<>();

  /** This class's, and the two of {@code loadClass}. */
  private static final int OWN_FRAMES = 3;

  private static final Set<String> LISTINGS =
      Set.of("getDeclaredMethods0", "getDeclaredConstructors0");

  private StandIns() {}

  /**
   * Whether the class that is being loaded is wanted only to list methods, for serialization or for
   * Bulti. A library that lists methods may be probing for the class, and must not find it. Nor
   * must a loader that asks its parent first. A class of Spark's is also wanted for the verifier.
   *
   * @param missing the class, or the supertype that it lacks
   */
  static boolean isWanted(String wanted, String missing, URLClassLoader loader) {
    StackTraceElement[] frames = new Throwable().getStackTrace();
    Iterator<StackTraceElement> callers = Arrays.stream(frames).skip(OWN_FRAMES).iterator();
    if (!callers.hasNext()) {
      return false;
    }
    StackTraceElement caller = callers.next();
    // Scala links all of a class's lambdas in this one method.
    if (caller.getMethodName().equals("$deserializeLambda$")) {
      return true;
    }
    // Libraries probe for each other by failing to link, but not for parts of Spark.
    boolean isSparks = missing.startsWith("org.apache.spark.");
    if (!LISTINGS.contains(caller.getMethodName())
        && !(isSparks && caller.getMethodName().equals("getDeclaredFields0"))) {
      return isSparks && onlyLinksAnother(caller.getClassName(), wanted, loader);
    }
    while (callers.hasNext() && caller.getClassName().equals(Class.class.getName())) {
      caller = callers.next();
    }
    String name = caller.getClassName();
    return name.startsWith("java.io.Object")
        || name.startsWith("java.lang.invoke.SerializedLambda")
        || name.startsWith("bulti.");
  }

  /** The application's code that neither names a class nor asks a loader is not what needs it. */
  private static boolean onlyLinksAnother(String caller, String wanted, URLClassLoader loader) {
    URL file = loader.findResource(caller.replace('.', '/') + ".class");
    if (file == null) {
      return false;
    }
    try (InputStream in = file.openStream()) {
      String code = new String(in.readAllBytes(), StandardCharsets.UTF_8);
      return !code.contains(wanted.replace('.', '/')) && !code.contains("loadClass");
    } catch (IOException unreadable) {
      return false;
    }
  }

  /** An interface, since the verifier lets anything be passed as one, or else an exception. */
  static byte[] classFile(String name, String sentence) {
    MADE.put(name, sentence);
    boolean isThrown = name.endsWith("Exception") || name.endsWith("Error");
    ClassWriter writer = new ClassWriter(0);
    writer.visit(
        Opcodes.V17,
        Opcodes.ACC_PUBLIC | Opcodes.ACC_ABSTRACT | (isThrown ? 0 : Opcodes.ACC_INTERFACE),
        name.replace('.', '/'),
        null,
        Type.getInternalName(isThrown ? RuntimeException.class : Object.class),
        new String[] {Type.getInternalName(StandIn.class)});
    return writer.toByteArray();
  }

  /** What is missing, if a stand-in of this name was made. */
  static @Nullable String sentenceFor(String name) {
    return MADE.get(name);
  }
}
