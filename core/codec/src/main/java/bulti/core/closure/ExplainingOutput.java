package bulti.core.closure;

import java.io.IOException;
import java.io.NotSerializableException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** An object stream that says how the root leads to what cannot be serialized. */
public class ExplainingOutput extends ObjectOutputStream {
  private @Nullable Object culprit;

  public ExplainingOutput(OutputStream out) throws IOException {
    super(out);
    enableReplaceObject(true);
  }

  /** Writes an object graph. After a failure the stream is of no more use. */
  public final void writeGraph(@Nullable Object root) throws IOException {
    culprit = null;
    try {
      writeObject(root);
    } catch (NotSerializableException e) {
      if (root == null || culprit == null || !culprit.getClass().getName().equals(e.getMessage())) {
        throw e;
      }
      throw new NotSerializableException(SerializationDebugger.explain(root, culprit));
    }
  }

  /** What to write in place of an object. */
  protected Object substitute(Object part) throws IOException {
    return part;
  }

  @Override
  protected final @Nullable Object replaceObject(@Nullable Object part) throws IOException {
    // The stream writes the exception that ends it, which is no part of the graph.
    if (part == null || part instanceof NotSerializableException) {
      return part;
    }
    Object written = substitute(part);
    if (!(written instanceof Serializable)) {
      culprit = written;
    }
    return written;
  }
}
