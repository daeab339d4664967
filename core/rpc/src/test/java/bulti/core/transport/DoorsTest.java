package bulti.core.transport;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import bulti.core.settings.Settings;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class DoorsTest {
  private static final Map<String, String> TLS = Map.of("spark.network.crypto.enabled", "true");
  private static final Map<String, String> IMPATIENT = Map.of("spark.network.timeout", "1s");

  interface Echo {
    CompletableFuture<String> echo(String text);
  }

  private static Door door(Map<String, String> settings) throws IOException {
    return new Door(
        settings,
        peer -> peer.serve(Echo.class, CompletableFuture::completedFuture, Dispatch.DIRECT));
  }

  private static void awaitEnd(Socket socket) throws IOException {
    try {
      socket.getInputStream().transferTo(OutputStream.nullOutputStream());
    } catch (SocketException reset) {
      assertThat(reset).hasMessageContaining("reset");
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void peerWithAnotherSecretIsServedNothing(boolean encrypted) throws IOException {
    try (Door door = door(encrypted ? TLS : Map.of())) {
      Connection stranger = door.connect(door.endpoint, Secret.generate());
      assertThatThrownBy(stranger.proxy(Echo.class).echo("hello")::join)
          .hasMessageContaining("before the secret was proved");
      assertThat(door.accepted).isEmpty();
      assertThat(door.connect().proxy(Echo.class).echo("hello").join()).isEqualTo("hello");
    }
  }

  @Test
  void clientSendsNothingToAServerWithoutTheSecret() throws IOException {
    try (Door door = door(Map.of());
        ServerSocket impostor = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      Connection client =
          door.connect(new Endpoint(Door.HOST, impostor.getLocalPort()), door.secret);
      CompletableFuture<String> answer = client.proxy(Echo.class).echo("private");
      try (Socket socket = impostor.accept()) {
        socket.getOutputStream().write(new Greeting(Liveness.of(Settings.DEFAULTS), null).encode());
        byte[] received = socket.getInputStream().readNBytes(2 * Secret.BYTES);
        socket.getOutputStream().write(received, Secret.BYTES, Secret.BYTES);
        assertThat(socket.getInputStream().readAllBytes()).isEmpty();
      }
      assertThatThrownBy(answer::join)
          .hasMessageContaining("does not have this application's secret");
    }
  }

  @Test
  void proofHoldsForOneConnectionOnly() throws IOException {
    try (Door door = door(Map.of());
        Socket first = door.socket();
        Socket second = door.socket()) {
      byte[] greeting = first.getInputStream().readNBytes(Greeting.BYTES);
      byte[] challenge = Secret.challenge();
      second.getOutputStream().write(challenge);
      second.getOutputStream().write(door.secret.prove("client", greeting, challenge));
      assertThat(second.getInputStream().readAllBytes()).hasSize(Greeting.BYTES);
      assertThat(door.accepted).isEmpty();
    }
  }

  @Test
  void oversizedFrameEndsTheConnection() throws Exception {
    try (Door door = door(Map.of());
        Socket socket = door.provedSocket()) {
      ByteBuffer header = ByteBuffer.allocate(MessageFramer.HEADER_BYTES);
      socket
          .getOutputStream()
          .write(
              header.put((byte) MessageFramer.LAST_PART).putInt(1 << 30).putInt(1 << 30).array());
      assertThat(door.accepted.take().closed().join())
          .hasMessageContaining("past the limit of 65536");
      awaitEnd(socket);
    }
  }

  @Test
  void peerThatNeverProvesTheSecretIsDropped() throws IOException {
    try (Door door = door(IMPATIENT);
        Socket socket = door.socket()) {
      socket.getOutputStream().write(1);
      awaitEnd(socket);
      assertThat(door.accepted).isEmpty();
    }
  }

  @Test
  void silentPeerIsDroppedWhileAnIdleOneStays() throws Exception {
    try (Door door = door(Map.of("spark.network.timeout", "3s"))) {
      Connection idle = door.connect();
      idle.ready().join();
      door.accepted.take();
      try (Socket silent = door.provedSocket()) {
        assertThat(door.accepted.take().closed().join()).isInstanceOf(SilentPeerException.class);
        awaitEnd(silent);
      }
      assertThat(idle.proxy(Echo.class).echo("still here").join()).isEqualTo("still here");
    }
  }

  @Test
  void callToASilentServerFails() throws IOException {
    try (Door door = door(Map.of());
        ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      Transport client = door.client(new Settings(IMPATIENT), door.secret);
      Echo echo =
          client
              .connect(new Endpoint(Door.HOST, silent.getLocalPort()), peer -> {})
              .proxy(Echo.class);
      assertThatThrownBy(echo.echo("anyone?")::join).hasCauseInstanceOf(SilentPeerException.class);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"spark.network.crypto.enabled", "spark.ssl.rpc.enabled"})
  void encryptionHidesWhatIsSaid(String setting) throws IOException {
    try (Door door = door(Map.of(setting, "true"));
        Relay relay = new Relay(door, UnaryOperator.identity())) {
      String text = "confidential".repeat(20_000);
      assertThat(door.connect(relay.endpoint(), door.secret).proxy(Echo.class).echo(text).join())
          .isEqualTo(text);
      assertThat(relay.heard()).hasSizeGreaterThan(text.length()).doesNotContain("confidential");
    }
  }

  @Test
  void secretNeverCrossesAConnectionWithoutTls() throws IOException {
    try (Door door = door(Map.of());
        Relay relay = new Relay(door, UnaryOperator.identity())) {
      door.connect(relay.endpoint(), door.secret).proxy(Echo.class).echo("hello").join();
      assertThat(relay.heard())
          .hasSizeGreaterThan(3 * Secret.BYTES)
          .doesNotContain(new String(door.secret.bytes(), StandardCharsets.ISO_8859_1));
      assertThat(door.secret).hasToString("a secret");
    }
  }

  /** The bytes are those of the heartbeat interval, the choice of TLS and the certificate. */
  @ParameterizedTest
  @ValueSource(ints = {7, 12, 20})
  void changedGreetingFailsTheHandshake(int at) throws IOException {
    UnaryOperator<byte[]> change =
        greeting -> {
          greeting[at] ^= 1;
          return greeting;
        };
    try (Door door = door(TLS);
        Relay relay = new Relay(door, change)) {
      Echo echo = door.connect(relay.endpoint(), door.secret).proxy(Echo.class);
      assertThatThrownBy(echo.echo("confidential")::join).hasCauseInstanceOf(IOException.class);
      assertThat(relay.heard()).doesNotContain("confidential");
      assertThat(door.accepted).isEmpty();
    }
  }

  @Test
  void takenPortIsPassedOverOrNamed() throws IOException {
    try (Door door = door(Map.of())) {
      int taken = door.endpoint.port();
      assertThat(
              door.client(Settings.DEFAULTS, door.secret)
                  .listen(Door.HOST, taken, peer -> {})
                  .port())
          .isBetween(taken + 1, taken + 16);
      Transport strict =
          door.client(new Settings(Map.of("spark.port.maxRetries", "0")), door.secret);
      assertThatThrownBy(() -> strict.listen(Door.HOST, taken, peer -> {}))
          .hasMessageContaining("ports " + taken);
    }
  }
}
