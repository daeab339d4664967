package org.apache.spark.broadcast;

import bulti.api.RunningContext;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;
import scala.reflect.ClassTag;

/**
 * A value that functions can capture cheaply: each executor fetches it once, and tasks share it.
 */
public abstract class Broadcast<T extends @Nullable Object> implements Serializable {
  private static final long serialVersionUID = 1;

  private final long id;
  private transient volatile boolean destroyed;

  protected Broadcast(long id) {
    this.id = id;
  }

  public Broadcast(long id, @SuppressWarnings("unused") @Nullable ClassTag<T> type) {
    this(id);
  }

  public long id() {
    return id;
  }

  public T value() {
    assertValid();
    return getValue();
  }

  /** Removes the executors' copies. They fetch the value again if they need it. */
  public void unpersist() {
    unpersist(false);
  }

  public void unpersist(boolean blocking) {
    assertValid();
    doUnpersist(blocking);
  }

  /** Removes the value everywhere, for good. */
  public void destroy() {
    destroy(false);
  }

  public void destroy(boolean blocking) {
    assertValid();
    doDestroy(blocking);
    destroyed = true;
  }

  public boolean isValid() {
    return !destroyed;
  }

  @Override
  public String toString() {
    return "Broadcast(" + id + ")";
  }

  public abstract T getValue();

  public abstract void doUnpersist(boolean blocking);

  public abstract void doDestroy(boolean blocking);

  public void assertValid() {
    if (destroyed) {
      throw RunningContext.refuse(misuse());
    }
  }

  private String misuse() {
    return "Attempted to use " + this + " after it was destroyed. Use unpersist to keep it usable.";
  }

  private void writeObject(ObjectOutputStream out) throws IOException {
    if (destroyed) {
      throw new IOException(misuse());
    }
    out.defaultWriteObject();
  }
}
