/** Times one jar of jobs on Bulti and on Apache Spark, and compares their answers. */
@NullMarked
package bulti.benchmarks;

import org.jspecify.annotations.NullMarked;
