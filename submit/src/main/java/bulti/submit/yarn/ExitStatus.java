package bulti.submit.yarn;

import bulti.core.bytes.Raw;
import java.lang.StackWalker.StackFrame;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Field;
import java.nio.ByteOrder;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * The argument of {@code System.exit}, read from the exiting thread's stack. Java has no public way
 * to it, and a client-mode driver is the caller's own process, with no shell around it to tell.
 */
final class ExitStatus {
  private ExitStatus() {}

  /** It is 0 if the JVM ends because its threads have, and absent if the JVM does not tell. */
  static OptionalInt ofThisThread() {
    try {
      Class<?> live = Class.forName("java.lang.LiveStackFrame");
      StackWalker walker = (StackWalker) call(live, "getStackWalker");
      Optional<StackFrame> exit =
          walker.walk(frames -> frames.filter(ExitStatus::isExit).findFirst());
      return OptionalInt.of(
          exit.isEmpty() ? 0 : intIn(((Object[]) call(live, "getLocals", exit.get()))[0]));
    } catch (Throwable closedToUs) {
      return OptionalInt.empty();
    }
  }

  private static boolean isExit(StackFrame frame) {
    return frame.getClassName().equals("java.lang.Shutdown")
        && frame.getMethodName().equals("exit");
  }

  /** An int fills the first four bytes of a 64-bit slot. */
  private static int intIn(Object slot) throws Throwable {
    long bits =
        (Long) call(Class.forName("java.lang.LiveStackFrame$PrimitiveSlot"), "longValue", slot);
    return (int) (ByteOrder.nativeOrder() == ByteOrder.BIG_ENDIAN ? bits >> Integer.SIZE : bits);
  }

  /**
   * Calls with the JDK's own rights, since whoever started this JVM need not have opened java.lang.
   */
  @SuppressWarnings({"deprecation", "removal"})
  private static Object call(Class<?> type, String name, Object... target) throws Throwable {
    Field rights = MethodHandles.Lookup.class.getDeclaredField("IMPL_LOOKUP");
    MethodHandles.Lookup lookup =
        (MethodHandles.Lookup)
            Raw.UNSAFE.getObject(
                Raw.UNSAFE.staticFieldBase(rights), Raw.UNSAFE.staticFieldOffset(rights));
    return lookup.unreflect(type.getMethod(name)).invokeWithArguments(target);
  }
}
