package bulti.core.codec;

import static org.assertj.core.api.Assertions.assertThat;

import bulti.core.bytes.Codec;
import bulti.core.settings.Settings;
import com.google.common.collect.HashMultimap;
import com.google.common.collect.HashMultiset;
import java.io.Serializable;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Date;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import scala.Tuple2;
import scala.jdk.javaapi.CollectionConverters;

@SuppressWarnings({"JavaUtilDate", "IdentityHashMapUsage"})
class RecordDigestTest {
  record Shift(DayOfWeek day, Object staff) implements Serializable {}

  /** Prints what would count in a fingerprint, in a process whose identity hashes are its own. */
  public static void main(String[] args) {
    for (int i = Integer.parseInt(args[0]); i > 0; i--) {
      System.identityHashCode(new Object());
    }
    for (Settings settings : List.of(Settings.DEFAULTS, Journey.KRYO)) {
      Journey journey = new Journey(settings);
      List<Object> tables = tables(settings.equals(Journey.KRYO));
      // The driver gives classes their numbers. Here both processes must come to the same.
      journey.bytes(new Shift(DayOfWeek.MONDAY, new int[0]));
      for (Object table : tables) {
        for (Object beside :
            List.of(1, settings.equals(Journey.KRYO) ? Route.NEEDS_KRYO : Route.NEEDS_A_STREAM)) {
          Object record = new Tuple2<>(table, beside);
          int bytes = Arrays.hashCode(journey.bytes(record));
          long counted = journey.sender.takeHashOrder() ? journey.sender.digest(record) : bytes;
          System.out.println(table.getClass().getName() + " " + counted);
        }
      }
    }
  }

  private static List<Object> tables(boolean withViews) {
    Set<DayOfWeek> days = new HashSet<>(List.of(DayOfWeek.values()));
    int[] shared = {1};
    Map<DayOfWeek, Object> byDay = new HashMap<>();
    Set<Shift> shifts = new HashSet<>();
    HashMultimap<DayOfWeek, String> names = HashMultimap.create();
    for (DayOfWeek day : DayOfWeek.values()) {
      byDay.put(day, new Shift(day, shared));
      shifts.add(new Shift(day, "staff"));
      names.put(day, day.name());
    }
    Samples.Node ring = new Samples.Node(null, null);
    ring.left =
        new HashSet<>(IntStream.range(0, 5).mapToObj(i -> new Samples.Node(i, ring)).toList());
    List<Object> tables =
        new ArrayList<>(
            List.of(
                days,
                byDay,
                shifts,
                ring,
                Set.of("a", "b", "c", "d", "e"),
                Map.of("a", 1, "b", 2, "c", 3, "d", 4),
                Collections.unmodifiableSet(days),
                new ConcurrentHashMap<>(byDay),
                new IdentityHashMap<>(byDay),
                new Samples.Hooked(days),
                names,
                HashMultiset.create(days),
                scala.collection.immutable.HashSet.from(CollectionConverters.asScala(days))));
    if (withViews) {
      tables.addAll(List.of(byDay.keySet(), byDay.values()));
    }
    return tables;
  }

  private static List<String> inAnotherProcess(int hashes) throws Exception {
    Process process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                RecordDigestTest.class.getName(),
                Integer.toString(hashes))
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    String printed = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertThat(process.waitFor()).isZero();
    return printed.lines().toList();
  }

  @Test
  void hashTablesCountAlikeInTwoProcesses() throws Exception {
    assertThat(inAnotherProcess(1)).hasSize(56).containsExactlyElementsOf(inAnotherProcess(1000));
  }

  @Test
  void otherContentHasAnotherDigest() {
    Codec codec = new Journey(Settings.DEFAULTS).sender;
    List<Object> records =
        List.of(
            Map.of("a", 1, "b", 2),
            Map.of("a", 2, "b", 1),
            Set.of(List.of(1, 2), 3),
            Set.of(List.of(2, 1), 3),
            Set.of(new Date(1), 3),
            Set.of(new Date(2), 3),
            Set.of(new Shift(DayOfWeek.MONDAY, 1), 3),
            Set.of(new Shift(DayOfWeek.FRIDAY, 1), 3),
            new Samples.Hooked(Set.of(1, 2)),
            new Samples.Hooked(Set.of(1, 3)));
    assertThat(records.stream().map(codec::digest)).doesNotHaveDuplicates();
  }

  @Test
  void tablesOfScalarsNeedNoDigest() {
    Journey journey = new Journey(Settings.DEFAULTS);
    journey.bytes(
        List.of(
            new HashMap<>(Map.of("a", List.of(1), "b", List.of(2))),
            new HashSet<>(List.of(1, 2)),
            EnumSet.allOf(DayOfWeek.class)));
    assertThat(journey.sender.takeHashOrder()).isFalse();
  }
}
