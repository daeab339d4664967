package bulti.core.transport;

import static org.assertj.core.api.Assertions.assertThat;

import bulti.core.transport.ConnectionTest.Store;
import java.net.Socket;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 40, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class StalledPeersTest {
  @Test
  void peersThatStopReadingCannotKeepAllPlacesForReplies() throws Exception {
    byte[] large = new byte[64 << 20];
    CountDownLatch allPlacesTaken = new CountDownLatch(6);
    Store store =
        count -> {
          allPlacesTaken.countDown();
          return CompletableFuture.completedFuture(List.of(count == 0 ? large : new byte[count]));
        };
    try (Door door =
            new Door(
                Map.of("spark.network.timeout", "1h"),
                peer -> peer.serve(Store.class, store, Dispatch.DIRECT));
        Socket first = door.provedSocket();
        Socket second = door.provedSocket();
        Socket third = door.provedSocket()) {
      for (Socket deaf : List.of(first, second, third)) {
        for (int call = 1; call <= 5; call++) {
          deaf.getOutputStream().write(ConnectionTest.fetchCall(call));
        }
      }
      allPlacesTaken.await();

      assertThat(door.connect().proxy(Store.class).fetch(3).join().get(0)).hasSize(3);
      assertThat(door.accepted).noneMatch(Connection::isClosed);
    }
  }
}
