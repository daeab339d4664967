package bulti.driver.remote;

import static org.assertj.core.api.Assertions.assertThat;

import bulti.core.message.BroadcastPort;
import bulti.core.message.DriverPort;
import bulti.core.message.ExecutorAddress;
import bulti.core.message.ExecutorPort;
import bulti.core.message.ProcessPort;
import bulti.core.message.RegistrationPort;
import bulti.core.settings.Setting;
import bulti.core.settings.Settings;
import bulti.core.task.TaskBinder;
import bulti.core.task.TaskScope;
import bulti.core.transport.Connection;
import bulti.core.transport.Dispatch;
import bulti.core.transport.Secret;
import bulti.core.transport.SilentPeerException;
import bulti.core.transport.Transport;
import bulti.driver.supply.ExecutorPool;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class RemoteExecutorsTest {
  private static final Settings SETTINGS = new Settings(Map.of("spark.app.name", "test"));

  private final BlockingQueue<String> heard = new LinkedBlockingQueue<>();
  private final Secret secret = Secret.generate();
  private final Transport executors = new Transport(Settings.DEFAULTS, secret);
  private RemoteExecutors remote;

  private static final class Binder implements TaskBinder {
    @Override
    public void bind(TaskScope scope) {}

    @Override
    public void unbind() {}
  }

  /** Plays the pool, the supervisor and the executors' processes, and notes what each hears. */
  private final class Witness implements ExecutorPool, Supervisor, ProcessPort {
    @Override
    public Settings settings() {
      return SETTINGS;
    }

    @Override
    public void declare(Setting<?> setting, String value) {}

    @Override
    public TaskBinder binder() {
      return new Binder();
    }

    @Override
    public String webAddress() {
      return null;
    }

    @Override
    public DriverPort portFor(String executor) {
      return neverCalled(DriverPort.class);
    }

    @Override
    public BroadcastPort broadcastPort() {
      return neverCalled(BroadcastPort.class);
    }

    @Override
    public String rackOf(String host) {
      if (Thread.holdsLock(remote)) {
        heard.add("a rack was looked up under the lock");
      }
      return null;
    }

    @Override
    public void starting(String executor, String host) {}

    @Override
    public void hostLost(String host) {}

    @Override
    public void added(ExecutorInfo info, String rack, ExecutorPort port) {
      heard.add("added " + info.address().id());
    }

    @Override
    public void lost(String executor, Blame blame, String reason) {
      heard.add("lost " + executor + " " + blame + " " + reason);
    }

    @Override
    public void draining(String host, boolean draining) {}

    @Override
    public void failed(String reason) {}

    @Override
    public void disconnected(String executor) {
      heard.add("disconnected " + executor);
    }

    @Override
    public void abandoned(String executor) {
      heard.add("abandoned " + executor);
    }

    @Override
    public void renewCredentials(byte[] credentials) {
      heard.add("credentials " + Arrays.toString(credentials));
    }

    @Override
    public void retire() {
      exit();
    }

    @Override
    public void exit() {}
  }

  private static <P> P neverCalled(Class<P> port) {
    return port.cast(
        Proxy.newProxyInstance(
            port.getClassLoader(),
            new Class<?>[] {port},
            (proxy, method, arguments) -> {
              throw new AssertionError(method);
            }));
  }

  @BeforeEach
  void listen() throws IOException {
    Witness witness = new Witness();
    remote = RemoteExecutors.listenOn("127.0.0.1", witness, secret, List.of("app.jar"), witness);
  }

  @AfterEach
  void close() {
    executors.close();
    remote.close();
  }

  private Connection connect() {
    return executors.connect(
        remote.endpoint(), own -> own.serve(ProcessPort.class, new Witness(), Dispatch.DIRECT));
  }

  private Connection join(String id) throws InterruptedException {
    Connection connection = connect();
    RegistrationPort port = connection.proxy(RegistrationPort.class);
    RegistrationPort.Welcome welcome = port.hello(id).join();
    assertThat(welcome.settings()).isEqualTo(SETTINGS);
    assertThat(welcome.userClassPath()).containsExactly("app.jar");
    port.ready(new ExecutorAddress(id, "127.0.0.1", 1, List.of()), 1, 1);
    assertThat(heard.take()).isEqualTo("added " + id);
    return connection;
  }

  @Test
  void supervisorSaysWhoIsToBlameForAClosedConnection() throws InterruptedException {
    join("1").close();
    assertThat(heard.take()).isEqualTo("disconnected 1");

    remote.ended("1", ExecutorPool.Blame.CLUSTER, "preempted");
    remote.ended("1", ExecutorPool.Blame.APPLICATION, "said twice");

    assertThat(heard).containsExactly("lost 1 CLUSTER preempted");
  }

  @Test
  void lostExecutorIsCutOffAndCannotJoinAgain() throws InterruptedException {
    Connection connection = join("1");

    remote.ended("1", ExecutorPool.Blame.CLUSTER, "its node was lost");

    assertThat(connection.closed().join()).isNotInstanceOf(SilentPeerException.class);
    assertThat(connect().proxy(RegistrationPort.class).hello("1").join()).isNull();
  }

  @Test
  void renewedCredentialsReachPresentAndLaterExecutors() throws InterruptedException {
    join("1");
    remote.renewCredentials(new byte[] {7});
    assertThat(heard.take()).isEqualTo("credentials [7]");

    connect().proxy(RegistrationPort.class).hello("2").join();

    assertThat(heard).containsExactly("credentials [7]");
  }

  @Test
  void settingsOutrankTheEnvironmentInNamingTheDriver() throws IOException {
    Map<String, String> environment = Map.of("SPARK_LOCAL_IP", "127.0.0.5");
    Settings named = SETTINGS.with("spark.driver.host", "driver.invalid");

    assertThat(DriverAddress.of(SETTINGS, environment))
        .isEqualTo(new DriverAddress("127.0.0.5", "127.0.0.5"));
    assertThat(DriverAddress.of(named, Map.of()))
        .isEqualTo(new DriverAddress("driver.invalid", "driver.invalid"));
    assertThat(DriverAddress.of(named, environment))
        .isEqualTo(new DriverAddress("driver.invalid", "127.0.0.5"));
    assertThat(
            DriverAddress.of(named.with("spark.driver.bindAddress", "127.0.0.6"), environment)
                .bound())
        .isEqualTo("127.0.0.6");
  }
}
