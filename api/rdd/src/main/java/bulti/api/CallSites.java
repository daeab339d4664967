package bulti.api;

import bulti.core.plan.CallSite;
import java.security.ProtectionDomain;
import java.util.Iterator;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Finds where the user's program called the API. */
final class CallSites implements Function<Stream<StackWalker.StackFrame>, CallSite> {
  private static final StackWalker WALKER =
      StackWalker.getInstance(Set.of(StackWalker.Option.RETAIN_CLASS_REFERENCE), 12);
  private static final ProtectionDomain API = CallSites.class.getProtectionDomain();
  private static final CallSites FINDER = new CallSites();

  private CallSites() {}

  static CallSite here() {
    return WALKER.walk(FINDER);
  }

  @Override
  public CallSite apply(Stream<StackWalker.StackFrame> stack) {
    StackWalker.StackFrame entry = null;
    for (Iterator<StackWalker.StackFrame> frames = stack.iterator(); frames.hasNext(); ) {
      StackWalker.StackFrame frame = frames.next();
      if (frame.getClassName().startsWith("scala.")) {
        continue;
      }
      if (entry != null && !belongsToApi(frame.getDeclaringClass())) {
        String file = Objects.requireNonNullElse(frame.getFileName(), frame.getClassName());
        return new CallSite(operation(entry), file + ":" + frame.getLineNumber());
      }
      entry = frame;
    }
    return new CallSite(entry == null ? "unknown" : operation(entry), "");
  }

  private static String operation(StackWalker.StackFrame entry) {
    String method = entry.getMethodName();
    return method.equals("<init>") ? entry.getDeclaringClass().getSimpleName() : method;
  }

  /** Users' classes may share the API's packages, as Spark's examples do, or else its jar. */
  private static boolean belongsToApi(Class<?> type) {
    String name = type.getName();
    return name.startsWith("org.apache.spark.sql.")
        || (type.getProtectionDomain() == API
            && (name.startsWith("org.apache.spark.") || name.startsWith("bulti.api.")));
  }
}
