package bulti.executor.disk;

/** How much a frame must shrink for LZ4 to be worth its time. */
public enum Compression {
  NEVER,

  /** For files that will be read back from the page cache, where a byte costs little. */
  IF_HALVED,

  IF_A_THIRD_GOES;

  boolean pays(int stored, int length) {
    return stored <= length - length / (this == IF_HALVED ? 2 : 3);
  }
}
