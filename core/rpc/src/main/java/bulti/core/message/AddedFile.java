package bulti.core.message;

import java.io.Serializable;

/**
 * Something that the application added for its tasks.
 *
 * @param name what it is called in an executor's folder of files; never a path
 */
public record AddedFile(String name, Kind kind, Blob content) implements Serializable {
  /** What an executor does with the content. */
  public enum Kind {
    /** Keeps it as it is. */
    FILE,
    /** Unpacks it into a folder. */
    FOLDER,
    /** Adds it to the classpath. */
    JAR
  }
}
