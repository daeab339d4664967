package bulti.driver;

import bulti.core.codec.ClassTable;
import bulti.core.codec.CodecProvider;
import bulti.core.codec.Codecs;
import bulti.core.message.DriverPort;
import bulti.core.message.ExecutorPort;
import bulti.core.message.SharePort;
import bulti.core.settings.CoreSettings;
import bulti.core.settings.Setting;
import bulti.core.settings.Settings;
import bulti.core.task.TaskBinder;
import bulti.driver.event.Event;
import bulti.driver.event.Listener;
import bulti.driver.local.LocalSupply;
import bulti.driver.scheduler.Scheduler;
import bulti.driver.scheduler.Signal;
import bulti.driver.scheduler.Surroundings;
import bulti.driver.share.Shares;
import bulti.driver.stage.Planner;
import bulti.driver.status.StatusBoard;
import bulti.driver.supply.ExecutorPool;
import bulti.driver.supply.ExecutorPool.Blame;
import bulti.driver.supply.ExecutorPool.ExecutorInfo;
import bulti.driver.supply.ExecutorSupply;
import bulti.driver.supply.ExecutorSupply.Demand;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Connects the scheduler with the world: executors and their supply, listeners and the clock. */
final class Switchboard implements ExecutorPool, Surroundings {
  final Chores chores;
  final Reaper reaper;
  final Accumulators accumulators;
  final EventBus events;
  final SchedulerLoop loop;
  final Planner planner;
  final CodecProvider codecs;
  final Submitter submitter;

  /** Read only through {@link #loop}. */
  final StatusBoard status;

  private volatile Settings settings;
  private final TaskBinder binder;
  private final Shares shares;
  private final ClassTable classes;
  private final ExecutorSupply supply;
  private final List<Listener> listeners;

  Switchboard(
      Settings settings,
      TaskBinder binder,
      Shares shares,
      ClassTable classes,
      ExecutorSupply supply,
      List<Listener> listeners,
      Chores chores) {
    this.settings =
        settings
            .with(CoreSettings.START_TIME.key(), Long.toString(chores.startTime()))
            .with(CoreSettings.EXECUTOR_ID.key(), "driver");
    this.binder = binder;
    this.shares = shares;
    this.classes = classes;
    this.supply = supply;
    this.listeners = listeners;
    this.chores = chores;
    reaper = new Reaper(settings, chores);
    accumulators = new Accumulators(shares.loader(), reaper);
    events = new EventBus(listeners, new AccumulatorReport(accumulators));
    status = new StatusBoard(settings.get(DriverSettings.RETAINED_JOBS));
    codecs = new Codecs(settings, shares.loader(), classes);
    boolean local = supply instanceof LocalSupply;
    Scheduler scheduler = new Scheduler(settings, local, this);
    loop = new SchedulerLoop(scheduler, chores);
    planner = new Planner(local, supply::rackOf, this::watch);
    submitter = new Submitter(planner, loop, accumulators, codecs, shares.loader(), events);
  }

  @Override
  public Settings settings() {
    return settings;
  }

  @Override
  public synchronized void declare(Setting<String> setting, String value) {
    settings = settings.with(setting.key(), value);
  }

  @Override
  public TaskBinder binder() {
    return binder;
  }

  @Override
  public @Nullable String webAddress() {
    for (Listener listener : listeners) {
      String address = listener.webAddress();
      if (address != null) {
        return address;
      }
    }
    return null;
  }

  @Override
  public DriverPort portFor(String executor) {
    return new DriverEndpoint(executor, loop, classes, codecs);
  }

  @Override
  public SharePort sharePort() {
    return shares.port();
  }

  @Override
  public void added(ExecutorInfo info, ExecutorPort port) {
    shares.joined(info.address().id(), port);
    loop.post(new Signal.ExecutorAdded(info, supply.rackOf(info.address().host()), port));
  }

  @Override
  public void lost(String executor, Blame blame, String reason) {
    shares.left(executor);
    loop.post(new Signal.ExecutorLost(executor, blame, reason));
  }

  @Override
  public void draining(String host, boolean draining) {
    loop.post(new Signal.HostDraining(host, draining));
  }

  @Override
  public void failed(String reason) {
    loop.post(new Signal.Halted(reason, false));
  }

  @Override
  public long now() {
    return chores.now();
  }

  @Override
  public void post(Signal signal) {
    loop.post(signal);
  }

  @Override
  public void publish(Event event) {
    status.on(event);
    events.publish(event);
  }

  @Override
  public void publish(Event.TaskEnded event, List<byte[]> updates) {
    status.on(event);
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
    shares.left(executor);
    supply.release(executor);
  }

  @Override
  public void suggestCollection() {
    reaper.suggestCollection();
  }

  @Override
  public void warn(String message) {
    events.warn(message);
  }

  private void watch(Object lease, int stage) {
    reaper.whenUnreachable(lease, () -> loop.post(new Signal.ShuffleUnreachable(stage)));
  }
}
