package bulti.io.commit;

/** What a save does about the files that are in its folder already. */
public enum WriteMode {
  /** Refuses a folder that exists. */
  CREATE,
  /** Replaces files of the same names, and the other parts of their {@link PartSeries}. */
  MERGE,
  /** Keeps them all, and fails if it wrote a file with the name of one. */
  APPEND,
  /** Replaces them all. */
  OVERWRITE,
  /** Replaces each subfolder in which it wrote a file, and is otherwise like {@link #MERGE}. */
  OVERWRITE_SUBFOLDERS;

  public boolean overwrites() {
    return this == OVERWRITE || this == OVERWRITE_SUBFOLDERS;
  }
}
