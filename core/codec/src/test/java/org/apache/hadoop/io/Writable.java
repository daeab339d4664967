package org.apache.hadoop.io;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/** Hadoop's interface, which this module knows only by its name. */
public interface Writable {
  void write(DataOutput out) throws IOException;

  void readFields(DataInput in) throws IOException;
}
