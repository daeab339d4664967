package bulti.benchmarks.jobs;

import java.util.List;
import java.util.StringJoiner;

/**
 * Jobs with different functions and types, one after another, as in a long application. A job in a
 * JVM of its own cannot show what an engine loses once its call sites have seen many functions.
 */
final class JobMix {
  static final List<Workload> JOBS =
      List.of(
          Workload.WORD_COUNT,
          Workload.PAGE_RANK,
          Workload.JOIN,
          Workload.K_MEANS,
          Workload.TUPLE_KEYS,
          Workload.NESTED_VALUES,
          Workload.GROWING_COMBINERS,
          Workload.TUPLE_COMPARATOR);

  /** The part of its own size at which each job runs. */
  static final double SHARE = 0.25;

  private JobMix() {}

  /** Runs each job once, and leaves nothing cached. */
  static String round(Input in, String output) {
    StringJoiner answers = new StringJoiner("; ");
    for (Workload job : JOBS) {
      answers.add(job.run(in.context(), in.data(), output, in.scale() * SHARE).get());
      in.context().getPersistentRDDs().values().forEach(cached -> cached.unpersist(true));
    }
    return answers.toString();
  }
}
