package bulti.core.transport;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import bulti.core.settings.Settings;
import io.netty.util.internal.PlatformDependent;
import java.io.IOException;
import java.lang.management.BufferPoolMXBean;
import java.lang.management.ManagementFactory;
import java.net.Socket;
import java.nio.file.NoSuchFileException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ConnectionTest {
  interface Notes {
    void note(int number);
  }

  interface Question {
    String ask(String text) throws IOException;
  }

  interface Later {
    CompletableFuture<String> later();
  }

  interface Store {
    CompletableFuture<List<byte[]>> fetch(int count);
  }

  private static <P> Door serving(Class<P> port, P target, Dispatch dispatch) throws IOException {
    return new Door(Map.of(), peer -> peer.serve(port, target, dispatch));
  }

  @ParameterizedTest
  @EnumSource
  void messagesArriveInOrderAndBeforeTheClose(Dispatch dispatch) throws Exception {
    BlockingQueue<Integer> heard = new LinkedBlockingQueue<>();
    try (Door door = serving(Notes.class, heard::add, dispatch)) {
      Connection connection = door.connect();
      IntStream.range(0, 50_000).forEach(connection.proxy(Notes.class)::note);
      connection.close();
      for (int i = 0; i < 50_000; i++) {
        assertThat(heard.take()).isEqualTo(i);
      }
    }
  }

  @Test
  void blockingCallHoldsUpNoOther() throws Exception {
    CompletableFuture<String> second = new CompletableFuture<>();
    CountDownLatch waiting = new CountDownLatch(1);
    Question server =
        text -> {
          if (text.equals("second")) {
            second.complete(text);
          }
          waiting.countDown();
          return second.join();
        };
    try (Door door = serving(Question.class, server, Dispatch.DIRECT)) {
      Question question = door.connect().proxy(Question.class);
      FutureTask<String> first = new FutureTask<>(() -> question.ask("first"));
      new Thread(first).start();
      waiting.await();
      question.ask("second");
      assertThat(first.get()).isEqualTo("second");
    }
  }

  @Test
  void exceptionsReachTheCallerAsTheyWereThrown() throws IOException {
    Question server =
        text -> {
          switch (text) {
            case "checked" -> throw new NoSuchFileException("gone");
            case "unchecked" -> throw new IllegalStateException("wrong");
            default -> throw new OutOfMemoryError("full");
          }
        };
    try (Door door = serving(Question.class, server, Dispatch.DIRECT)) {
      Question question = door.connect().proxy(Question.class);
      assertThatThrownBy(() -> question.ask("checked"))
          .isInstanceOf(NoSuchFileException.class)
          .hasMessage("gone");
      assertThatThrownBy(() -> question.ask("unchecked")).isInstanceOf(IllegalStateException.class);
      assertThatThrownBy(() -> question.ask("error"))
          .isInstanceOf(IOException.class)
          .hasMessageContaining("OutOfMemoryError: full");
    }
  }

  @Test
  void callsFailWhenTheConnectionEndsAndPeersConnectAgain() throws Exception {
    CompletableFuture<String> answer = new CompletableFuture<>();
    try (Door door = serving(Later.class, () -> answer, Dispatch.DIRECT)) {
      Peers peers = new Peers(door.client(Settings.DEFAULTS, door.secret));
      Later later = peers.port(door.endpoint, Later.class);
      CompletableFuture<String> before = later.later();
      door.accepted.take().abort("test");
      assertThatThrownBy(before::join).hasCauseInstanceOf(IOException.class);
      assertThatThrownBy(later.later()::join).hasCauseInstanceOf(IOException.class);
      answer.complete("back");
      assertThat(peers.port(door.endpoint, Later.class).later().join()).isEqualTo("back");
    }
  }

  @Test
  void serverCanCallItsClient() throws Exception {
    try (Door door = new Door(Map.of(), peer -> {})) {
      door.client(Settings.DEFAULTS, door.secret)
          .connect(
              door.endpoint,
              own -> own.serve(Question.class, text -> text + "!", Dispatch.IN_ORDER));
      assertThat(door.accepted.take().proxy(Question.class).ask("hello")).isEqualTo("hello!");
    }
  }

  @Test
  void largeReplyArrivesWholeThroughLittleDirectMemory() throws IOException {
    byte[] large = new byte[70 << 20];
    new Random(1).nextBytes(large);
    List<byte[]> reply = List.of(new byte[0], large, new byte[] {7}, Arrays.copyOf(large, 5000));
    try (Door door =
        serving(Store.class, count -> CompletableFuture.completedFuture(reply), Dispatch.DIRECT)) {
      long before = directBytes();
      List<byte[]> fetched = door.connect().proxy(Store.class).fetch(1).join();
      assertThat(fetched).usingElementComparator(Arrays::compare).isEqualTo(reply);
      assertThat(directBytes() - before).isLessThan(16 << 20);
    }
  }

  private static long directBytes() {
    return PlatformDependent.usedDirectMemory()
        + ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class).stream()
            .mapToLong(BufferPoolMXBean::getMemoryUsed)
            .sum();
  }

  @Test
  void peerThatStopsReadingHoldsFewRepliesAndStallsNobodyElse() throws Exception {
    byte[] large = new byte[64 << 20];
    List<Integer> started = new CopyOnWriteArrayList<>();
    CountDownLatch twoStarted = new CountDownLatch(2);
    Store store =
        count -> {
          started.add(count);
          twoStarted.countDown();
          return CompletableFuture.completedFuture(List.of(count == 0 ? large : new byte[count]));
        };
    try (Door door = serving(Store.class, store, Dispatch.DIRECT);
        Socket deaf = door.provedSocket()) {
      for (int call = 1; call <= 20; call++) {
        deaf.getOutputStream().write(fetchCall(call));
      }
      twoStarted.await();
      assertThat(door.connect().proxy(Store.class).fetch(3).join().get(0)).hasSize(3);
      assertThat(started).containsExactly(0, 0, 3);
    }
  }

  static byte[] fetchCall(long call) {
    RpcMethod fetch = RpcMethod.of(Store.class).values().iterator().next();
    MessageOutput out = new MessageOutput();
    out.body().writeCount(0);
    out.writeNumber(call);
    out.body().writeInt(fetch.number());
    fetch.writeArguments(new Object[] {0}, out);
    return WireTest.frames(List.of(out.finish()), 1024);
  }
}
