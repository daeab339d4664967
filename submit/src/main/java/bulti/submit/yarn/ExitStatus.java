package bulti.submit.yarn;

import java.lang.StackWalker.StackFrame;
import java.lang.reflect.Method;
import java.nio.ByteOrder;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The argument of {@code System.exit}, read from the exiting thread's stack. Java has no public way
 * to it, and a client-mode driver is the caller's own process, with no shell around it to tell.
 */
final class ExitStatus {
  private ExitStatus() {}

  /** It is 0 if this thread is not exiting, or if {@code java.lang} has not been opened. */
  static int ofThisThread() {
    try {
      Class<?> live = Class.forName("java.lang.LiveStackFrame");
      StackWalker walker = (StackWalker) call(live, "getStackWalker", null);
      Optional<StackFrame> exit =
          walker.walk(frames -> frames.filter(ExitStatus::isExit).findFirst());
      return exit.isEmpty() ? 0 : intIn(((Object[]) call(live, "getLocals", exit.get()))[0]);
    } catch (ReflectiveOperationException | RuntimeException closedToUs) {
      return 0;
    }
  }

  private static boolean isExit(StackFrame frame) {
    return frame.getClassName().equals("java.lang.Shutdown")
        && frame.getMethodName().equals("exit");
  }

  /** An int fills the first four bytes of a 64-bit slot. */
  private static int intIn(Object slot) throws ReflectiveOperationException {
    long bits =
        (Long) call(Class.forName("java.lang.LiveStackFrame$PrimitiveSlot"), "longValue", slot);
    return (int) (ByteOrder.nativeOrder() == ByteOrder.BIG_ENDIAN ? bits >> Integer.SIZE : bits);
  }

  private static Object call(Class<?> type, String name, @Nullable Object target)
      throws ReflectiveOperationException {
    Method method = type.getMethod(name);
    method.setAccessible(true);
    return method.invoke(target);
  }
}
