package bulti.driver;

import bulti.driver.broadcast.BroadcastManager;
import bulti.driver.event.Event;
import bulti.driver.scheduler.SchedulerEnvironment;
import bulti.driver.scheduler.Signal;
import bulti.driver.supply.ExecutorSupply;
import bulti.driver.supply.ExecutorSupply.Demand;
import java.util.List;

/** What the scheduler of a running driver acts on: the clock, listeners and the supply. */
record DriverEnvironment(
    DriverTimer timer,
    SchedulerLoop loop,
    EventBus events,
    Accumulators accumulators,
    ExecutorSupply supply,
    BroadcastManager broadcastManager,
    ContextCleaner cleaner)
    implements SchedulerEnvironment {
  @Override
  public long now() {
    return timer.now();
  }

  @Override
  public void post(Signal signal) {
    loop.post(signal);
  }

  @Override
  public void publish(Event event) {
    events.publish(event);
  }

  @Override
  public void publish(Event.TaskEnded event, List<byte[]> updates) {
    events.publish(event, updates);
  }

  @Override
  public void accumulate(int job, List<byte[]> updates) {
    accumulators.arrived(job, updates);
  }

  @Override
  public void demand(Demand demand) {
    supply.demand(demand);
  }

  @Override
  public void release(String executor) {
    broadcastManager.left(executor);
    supply.release(executor);
  }

  @Override
  public void suggestCollection() {
    cleaner.suggestCollection();
  }

  @Override
  public void warn(String message) {
    events.warn(message);
  }
}
