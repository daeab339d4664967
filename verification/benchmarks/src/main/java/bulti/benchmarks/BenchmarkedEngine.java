package bulti.benchmarks;

import java.util.Arrays;

/** What runs a job. */
enum BenchmarkedEngine {
  BULTI,
  SPARK;

  static BenchmarkedEngine labelled(String label) {
    return Arrays.stream(values())
        .filter(engine -> engine.name().equalsIgnoreCase(label))
        .findFirst()
        .orElseThrow(() -> new IllegalArgumentException("No engine is called " + label + "."));
  }
}
