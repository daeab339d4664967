package bulti.driver.status;

import bulti.driver.supply.ExecutorPool.ExecutorInfo;

/** One executor, living or gone. */
public final class ExecutorStatus {
  private final ExecutorInfo info;
  private final Span span = new Span();
  private final Totals totals = new Totals();

  ExecutorStatus(ExecutorInfo info, long time) {
    this.info = info;
    span.begin(time);
  }

  public String id() {
    return info.address().id();
  }

  public ExecutorInfo info() {
    return info;
  }

  /** Its life. The failure is why it went. */
  public Span span() {
    return span;
  }

  public boolean isAlive() {
    return !span.hasEnded();
  }

  public Totals totals() {
    return totals;
  }
}
