package bulti.core.plan;

import java.io.Serializable;

/**
 * Where in the user's program something was asked for.
 *
 * @param operation the method called, such as {@code reduceByKey}
 * @param place the caller, such as {@code WordCount.java:21}
 */
public record CallSite(String operation, String place) implements Serializable {
  @Override
  public String toString() {
    return place.isEmpty() ? operation : operation + " at " + place;
  }
}
