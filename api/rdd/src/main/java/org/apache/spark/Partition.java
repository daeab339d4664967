package org.apache.spark;

import java.io.Serializable;

/** One part of an RDD. */
public interface Partition extends Serializable {
  int index();
}
