/**
 * What the driver and executors say to each other, as interfaces: direct calls in local mode, and
 * carried by the transport between processes.
 */
@NullMarked
package bulti.core.message;

import org.jspecify.annotations.NullMarked;
