package org.apache.spark;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableFactories;

/** Lets a function capture, or a broadcast carry, a Writable such as a Hadoop configuration. */
public class SerializableWritable<T extends Writable> implements Serializable {
  private static final long serialVersionUID = 1;

  private transient T value;

  public SerializableWritable(T value) {
    this.value = value;
  }

  public T value() {
    return value;
  }

  /** The same as {@link #value}. */
  public T t() {
    return value;
  }

  @Override
  public String toString() {
    return value.toString();
  }

  private void writeObject(ObjectOutputStream out) throws IOException {
    out.defaultWriteObject();
    out.writeObject(value.getClass());
    value.write(out);
  }

  @SuppressWarnings("unchecked") // The class is that of the value which was written.
  private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
    in.defaultReadObject();
    value = (T) WritableFactories.newInstance((Class<T>) in.readObject(), new Configuration(false));
    value.readFields(in);
  }
}
