package bulti.api;

import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Method;
import java.util.Arrays;

/**
 * Recognizes a Scala function with a {@code return} in it. The compiler makes that an exception
 * aimed at the enclosing method, and has the function capture a key that cannot be serialized.
 */
final class NonLocalReturns {
  private NonLocalReturns() {}

  static boolean occursIn(Object function) {
    try {
      Method replace = function.getClass().getDeclaredMethod("writeReplace");
      replace.setAccessible(true);
      if (!(replace.invoke(function) instanceof SerializedLambda lambda)) {
        return false;
      }
      String owner = lambda.getImplClass().replace('/', '.');
      ClassLoader loader = function.getClass().getClassLoader();
      return Arrays.stream(Class.forName(owner, false, loader).getDeclaredMethods())
          .filter(body -> body.getName().equals(lambda.getImplMethodName()))
          .flatMap(body -> Arrays.stream(body.getParameters()))
          .anyMatch(captured -> isKey(captured.getName()));
    } catch (ReflectiveOperationException | LinkageError noLambda) {
      // A partial function is a class, which keeps what it captures in fields.
      return Arrays.stream(function.getClass().getDeclaredFields())
          .anyMatch(captured -> isKey(captured.getName()));
    }
  }

  private static boolean isKey(String name) {
    return name.contains("nonLocalReturnKey");
  }
}
