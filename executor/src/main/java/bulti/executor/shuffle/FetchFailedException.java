package bulti.executor.shuffle;

import bulti.core.message.Outcome;

/** A task's input from a shuffle is lost or damaged. The driver has it computed again. */
public final class FetchFailedException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final Outcome.FetchFailed outcome;

  FetchFailedException(Outcome.FetchFailed outcome) {
    super(outcome.reason());
    this.outcome = outcome;
  }

  public Outcome.FetchFailed outcome() {
    return outcome;
  }
}
