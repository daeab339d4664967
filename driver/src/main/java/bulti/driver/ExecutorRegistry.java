package bulti.driver;

import bulti.core.message.BroadcastPort;
import bulti.core.message.DriverPort;
import bulti.core.message.ExecutorPort;
import bulti.core.settings.Setting;
import bulti.core.settings.Settings;
import bulti.core.task.TaskBinder;
import bulti.driver.scheduler.Signal;
import bulti.driver.supply.ExecutorPool;
import bulti.driver.supply.ExecutorPool.Blame;
import bulti.driver.supply.ExecutorPool.ExecutorInfo;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Tells the scheduler of the executors that come and go, and gives each its way to the driver. */
final class ExecutorRegistry implements ExecutorPool {
  private final TaskBinder binder;
  private final DriverEnvironment driver;
  private final Function<String, DriverPort> ports;
  private volatile Settings settings;

  ExecutorRegistry(
      Settings settings,
      TaskBinder binder,
      DriverEnvironment driver,
      Function<String, DriverPort> ports) {
    this.settings = settings;
    this.binder = binder;
    this.driver = driver;
    this.ports = ports;
  }

  @Override
  public Settings settings() {
    return settings;
  }

  @Override
  public synchronized void declare(Setting<?> setting, String value) {
    settings = settings.with(setting.key(), value);
  }

  @Override
  public TaskBinder binder() {
    return binder;
  }

  @Override
  public @Nullable String webAddress() {
    return driver.events().webAddress();
  }

  @Override
  public DriverPort portFor(String executor) {
    return ports.apply(executor);
  }

  @Override
  public BroadcastPort broadcastPort() {
    return driver.broadcastManager().port();
  }

  @Override
  public @Nullable String rackOf(String host) {
    return driver.supply().racksOf(Set.of(host)).get(host);
  }

  @Override
  public void starting(String executor, String host) {
    driver.post(new Signal.ExecutorStarting(executor, host));
  }

  @Override
  public void added(ExecutorInfo info, @Nullable String rack, ExecutorPort port) {
    driver.broadcastManager().joined(info.address().id(), port);
    driver.post(new Signal.ExecutorAdded(info, rack, port));
  }

  @Override
  public void lost(String executor, Blame blame, String reason) {
    driver.broadcastManager().left(executor);
    driver.post(new Signal.ExecutorLost(executor, blame, reason));
  }

  @Override
  public void draining(String host, boolean draining) {
    driver.post(new Signal.HostDraining(host, draining));
  }

  @Override
  public void hostLost(String host) {
    driver.post(new Signal.HostLost(host));
  }

  @Override
  public void failed(String reason) {
    driver.post(new Signal.Halted(reason, false));
  }
}
