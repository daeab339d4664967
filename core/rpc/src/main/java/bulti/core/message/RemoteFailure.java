package bulti.core.message;

import bulti.core.closure.Closures;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Serializable;
import java.io.StringWriter;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An exception on its way to another process, which may not be able to deserialize it. */
public final class RemoteFailure implements Serializable {
  private static final long serialVersionUID = 1;

  private final String summary;
  private final String trace;
  private final List<Frame> frames;
  private final byte @Nullable [] serialized;

  /** A stack frame, printed without its module and class loader. */
  public record Frame(String className, String text) implements Serializable {}

  private RemoteFailure(
      String summary, String trace, List<Frame> frames, byte @Nullable [] serialized) {
    this.summary = summary;
    this.trace = trace;
    this.frames = frames;
    this.serialized = serialized;
  }

  public static RemoteFailure of(Throwable failure) {
    StringWriter trace = new StringWriter();
    failure.printStackTrace(new PrintWriter(trace));
    byte[] serialized;
    try {
      serialized = Closures.serialize(failure);
    } catch (IOException | RuntimeException e) {
      serialized = null;
    }
    return new RemoteFailure(failure.toString(), trace.toString(), framesOf(failure), serialized);
  }

  /** A failure of which only the words are left, as in a log. */
  public static RemoteFailure described(String summary, String trace) {
    return new RemoteFailure(summary, trace, List.of(), null);
  }

  /** The exception's class and message. */
  public String summary() {
    return summary;
  }

  /** The printed stack trace, with causes. */
  public String trace() {
    return trace;
  }

  /** Each class's innermost frame, in the exception's stack and then in its causes'. */
  public List<Frame> frames() {
    return frames;
  }

  private static List<Frame> framesOf(Throwable failure) {
    Map<String, Frame> frames = new LinkedHashMap<>();
    Set<Throwable> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    for (Throwable cause = failure; cause != null && seen.add(cause); cause = cause.getCause()) {
      for (StackTraceElement at : cause.getStackTrace()) {
        String name = at.getClassName();
        StackTraceElement plain =
            new StackTraceElement(name, at.getMethodName(), at.getFileName(), at.getLineNumber());
        frames.putIfAbsent(name, new Frame(name, plain.toString()));
      }
    }
    return List.copyOf(frames.values());
  }

  /** The exception itself, or null if it could not travel. */
  public @Nullable Throwable restore(ClassLoader loader) {
    try {
      return serialized == null ? null : (Throwable) Closures.deserialize(serialized, loader);
    } catch (IOException | RuntimeException | LinkageError e) {
      return null;
    }
  }

  @Override
  public String toString() {
    return summary;
  }
}
