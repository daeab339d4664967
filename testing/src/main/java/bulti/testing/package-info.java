/** An embedded HDFS and YARN cluster, and a JUnit extension that hands a test a context. */
@NullMarked
package bulti.testing;

import org.jspecify.annotations.NullMarked;
