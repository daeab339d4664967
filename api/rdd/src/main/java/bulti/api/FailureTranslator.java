package bulti.api;

import org.jspecify.annotations.Nullable;

/** Lets a module above say what an action throws when a task of that module fails. A service. */
public interface FailureTranslator {
  /** What to throw in place of the job's failure, or null if it is none of this module's. */
  @Nullable Exception translate(Throwable taskFailure);
}
