package bulti.appmaster.allocation;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Spreads container requests over hosts in proportion to the tasks whose input they hold. */
final class HostPreferences {
  private static final int MOST_HOSTS_IN_A_REQUEST = 8;

  /** A host may stand in for another if it would give an executor this share of the local work. */
  private static final double NEARLY_AS_GOOD = 0.8;

  private HostPreferences() {}

  private record Candidate(String host, int tasks, int executors) {
    /** The local tasks that each executor there would have, with one more. */
    double worth() {
      return tasks / (executors + 1.0);
    }
  }

  /** The hosts to name in each of {@code count} requests. An empty list means any host. */
  static List<List<String>> choose(
      int count,
      Map<String, Integer> tasksByHost,
      Map<String, Integer> executorsByHost,
      int cores) {
    PriorityQueue<Candidate> best =
        new PriorityQueue<>(
            Comparator.comparingDouble(Candidate::worth).reversed().thenComparing(Candidate::host));
    Consumer<Candidate> offer =
        candidate -> {
          if (candidate.tasks() > (long) candidate.executors() * cores) {
            best.add(candidate);
          }
        };
    tasksByHost.forEach(
        (host, tasks) ->
            offer.accept(new Candidate(host, tasks, executorsByHost.getOrDefault(host, 0))));

    List<Candidate> firsts = new ArrayList<>();
    List<List<String>> requests = new ArrayList<>();
    while (firsts.size() < count && !best.isEmpty()) {
      Candidate first = best.remove();
      firsts.add(first);
      requests.add(new ArrayList<>(List.of(first.host())));
      offer.accept(new Candidate(first.host(), first.tasks(), first.executors() + 1));
    }
    // Each stand-in goes to one request, or YARN could grant several on the same host.
    Set<String> named = firsts.stream().map(Candidate::host).collect(Collectors.toSet());
    best.removeIf(candidate -> named.contains(candidate.host()));
    for (int round = 1; round < MOST_HOSTS_IN_A_REQUEST; round++) {
      for (int i = firsts.size() - 1; i >= 0 && !best.isEmpty(); i--) {
        if (best.element().worth() >= NEARLY_AS_GOOD * firsts.get(i).worth()) {
          requests.get(i).add(best.remove().host());
        }
      }
    }
    while (requests.size() < count) {
      requests.add(List.of());
    }
    return requests;
  }
}
