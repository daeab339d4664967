package bulti.appmaster.allocation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class HostPreferencesTest {
  @Test
  void hostsGetRequestsInProportionToTheirTasks() {
    assertThat(HostPreferences.choose(4, Map.of("a", 90, "b", 31), Map.of(), 1))
        .containsExactlyInAnyOrder(List.of("a"), List.of("a"), List.of("a"), List.of("b"));
  }

  @Test
  void runningExecutorsCountForTheirHost() {
    assertThat(HostPreferences.choose(1, Map.of("a", 10, "b", 8), Map.of("a", 1), 1))
        .containsExactly(List.of("b"));
  }

  @Test
  void hostGetsNoMoreCoresThanItHasTasks() {
    assertThat(HostPreferences.choose(3, Map.of("a", 5), Map.of(), 4))
        .containsExactly(List.of("a"), List.of("a"), List.of());
  }

  @Test
  void equallyGoodHostsStandInForOneRequestEach() {
    List<List<String>> requests =
        HostPreferences.choose(
            2, Map.of("a", 10, "b", 10, "c", 10, "d", 9, "poor", 2), Map.of(), 1);

    assertThat(requests).allMatch(hosts -> hosts.size() == 2);
    assertThat(requests.stream().flatMap(List::stream))
        .containsExactlyInAnyOrder("a", "b", "c", "d");
  }
}
