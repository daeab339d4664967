package bulti.core.message;

import bulti.core.closure.Closures;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Serializable;
import java.io.StringWriter;
import java.util.ArrayList;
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
  private final String rootCause;
  private final String trace;
  private final List<Frame> frames;
  private final byte @Nullable [] serialized;

  /** A stack frame, printed without its module and class loader. */
  public record Frame(String className, String text) implements Serializable {
    static Frame of(StackTraceElement at) {
      StackTraceElement plain =
          new StackTraceElement(
              at.getClassName(), at.getMethodName(), at.getFileName(), at.getLineNumber());
      return new Frame(at.getClassName(), plain.toString());
    }
  }

  private RemoteFailure(
      String summary,
      String rootCause,
      String trace,
      List<Frame> frames,
      byte @Nullable [] serialized) {
    this.summary = summary;
    this.rootCause = rootCause;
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
    List<Throwable> chain = chainOf(failure);
    return new RemoteFailure(
        failure.toString(),
        chain.get(chain.size() - 1).toString(),
        trace.toString(),
        framesOf(chain),
        serialized);
  }

  /** A failure of which only the words are left, as in a log. */
  public static RemoteFailure described(String summary, String trace) {
    return new RemoteFailure(summary, summary, trace, List.of(), null);
  }

  /** The exception's class and message. */
  public String summary() {
    return summary;
  }

  /** The summary, with that of the innermost cause unless it says as much already. */
  public String explanation() {
    return summary.contains(rootCause) ? summary : summary + ", caused by " + rootCause;
  }

  /** The printed stack trace, with causes. */
  public String trace() {
    return trace;
  }

  /** Each class's innermost frame, in the exception's stack and then in its causes'. */
  public List<Frame> frames() {
    return frames;
  }

  private static List<Throwable> chainOf(Throwable failure) {
    List<Throwable> chain = new ArrayList<>();
    Set<Throwable> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    for (Throwable cause = failure; cause != null && seen.add(cause); cause = cause.getCause()) {
      chain.add(cause);
    }
    return chain;
  }

  private static List<Frame> framesOf(List<Throwable> chain) {
    Map<String, Frame> frames = new LinkedHashMap<>();
    for (Throwable cause : chain) {
      for (StackTraceElement at : cause.getStackTrace()) {
        frames.computeIfAbsent(at.getClassName(), name -> Frame.of(at));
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
