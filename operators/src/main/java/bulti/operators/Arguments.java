package bulti.operators;

/** Checks what users pass to operators. */
final class Arguments {
  private Arguments() {}

  static void require(boolean holds, String rule, Object given) {
    if (!holds) {
      throw new IllegalArgumentException(rule + ", but got " + given + ".");
    }
  }

  static void requirePositivePartitions(int partitions) {
    require(partitions > 0, "The number of partitions must be positive", partitions);
  }
}
