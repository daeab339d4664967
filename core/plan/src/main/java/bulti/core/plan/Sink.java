package bulti.core.plan;

import bulti.core.task.TaskScope;
import java.io.IOException;
import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where records go. An executor's tasks share one copy, from several threads. */
public interface Sink extends Serializable {
  /** On the driver, before the sink is shipped: checks and claims the destination. */
  void open() throws IOException;

  /**
   * Writes one attempt at a partition, calling {@link TaskScope#requireCommitRight} before it makes
   * anything permanent, and undoing the attempt if that or anything else throws.
   *
   * @return a receipt that tells {@link #commit} what this attempt wrote
   */
  String write(Iterator<@Nullable Object> records, TaskScope scope) throws IOException;

  /** Whether a partition that was written may be written again, the later receipt counting. */
  boolean allowsRewrite();

  /** On the driver: publishes the attempts with these receipts, one for each partition in order. */
  void commit(List<String> receipts) throws IOException;

  /** On the driver, after a failure that followed {@link #open}: removes what was written. */
  void abort() throws IOException;
}
