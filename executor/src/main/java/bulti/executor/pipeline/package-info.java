/**
 * Turns a stage's plan into iterators. A chain of per-record operators is pulled record by record
 * where the consumer needs that, and otherwise runs as one loop.
 */
@NullMarked
package bulti.executor.pipeline;

import org.jspecify.annotations.NullMarked;
