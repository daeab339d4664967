package bulti.core.loading;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Objects;

/** An application's main method. */
public final class UserMain {
  private final Method method;
  private final ClassLoader loader;

  private UserMain(Method method, ClassLoader loader) {
    this.method = method;
    this.loader = loader;
  }

  /**
   * Finds the method without running any of the application's code.
   *
   * @throws ClassNotFoundException if the class is missing
   * @throws NoSuchMethodException if it has no {@code public static void main(String[])}
   */
  public static UserMain find(String className, ClassLoader loader)
      throws ClassNotFoundException, NoSuchMethodException {
    Method method;
    try {
      method = Class.forName(className, false, loader).getMethod("main", String[].class);
    } catch (ClassNotFoundException e) {
      throw new ClassNotFoundException(
          "The class "
              + className
              + " is in none of the application's jars. Give --class its full name.");
    } catch (NoSuchMethodException e) {
      throw noMain(className);
    } catch (LinkageError e) {
      throw (LinkageError) LinkageErrors.explain(e, loader);
    }
    if (!Modifier.isStatic(method.getModifiers())) {
      throw noMain(className);
    }
    // The java command does not ask for a public class either.
    method.trySetAccessible();
    return new UserMain(method, loader);
  }

  /** Runs it in this thread, with its loader as the context loader, and throws what it throws. */
  public void run(List<String> arguments) throws Throwable {
    Thread thread = Thread.currentThread();
    ClassLoader previous = thread.getContextClassLoader();
    thread.setContextClassLoader(loader);
    try {
      method.invoke(null, (Object) arguments.toArray(new String[0]));
    } catch (InvocationTargetException e) {
      throw LinkageErrors.explain(Objects.requireNonNullElse(e.getCause(), e), loader);
    } catch (LinkageError e) {
      throw LinkageErrors.explain(e, loader);
    } finally {
      thread.setContextClassLoader(previous);
    }
  }

  private static NoSuchMethodException noMain(String className) {
    return new NoSuchMethodException(
        "The class " + className + " has no method public static void main(String[]).");
  }
}
