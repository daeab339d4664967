/** JMH benchmarks of the per-record path. */
@NullMarked
package bulti.benchmarks.micro;

import org.jspecify.annotations.NullMarked;
