package bulti.core.message;

import bulti.core.closure.Closures;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Serializable;
import java.io.StringWriter;
import org.jspecify.annotations.Nullable;

/** An exception on its way to another process, which may not be able to deserialize it. */
public final class RemoteFailure implements Serializable {
  private static final long serialVersionUID = 1;

  private final String summary;
  private final String trace;
  private final byte @Nullable [] serialized;

  private RemoteFailure(String summary, String trace, byte @Nullable [] serialized) {
    this.summary = summary;
    this.trace = trace;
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
    return new RemoteFailure(failure.toString(), trace.toString(), serialized);
  }

  /** A failure of which only the words are left, as in a log. */
  public static RemoteFailure described(String summary, String trace) {
    return new RemoteFailure(summary, trace, null);
  }

  /** The exception's class and message. */
  public String summary() {
    return summary;
  }

  /** The printed stack trace, with causes. */
  public String trace() {
    return trace;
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
