/** The programs that are timed. They use only Spark's API, so one jar runs on either engine. */
@NullMarked
package bulti.benchmarks.jobs;

import org.jspecify.annotations.NullMarked;
