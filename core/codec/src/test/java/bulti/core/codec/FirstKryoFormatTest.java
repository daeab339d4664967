package bulti.core.codec;

import static org.assertj.core.api.Assertions.assertThat;

import bulti.core.settings.Settings;
import java.io.IOException;
import java.io.InputStream;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;

class FirstKryoFormatTest {
  /**
   * What the stored stream holds: classes for which Kryo has since been given other serializers.
   */
  static List<Object> records() {
    return List.of(
        new TreeMap<>(Map.of("a", new KryoTest.Point(1, 2))),
        new TreeSet<>(List.of(1, 2)),
        new LinkedHashMap<>(Map.of("a", 1)),
        new ConcurrentHashMap<>(Map.of("a", new KryoTest.Point(1, 2))),
        LocalDate.of(2020, 1, 2),
        String.class,
        Optional.of(1),
        new Samples.External("part"),
        new Samples.Replaced("part", 0),
        new Samples.Counted(Locale.KOREA, 0));
  }

  @Test
  void streamStillOpens() throws IOException {
    List<Object> read = new ArrayList<>();
    try (InputStream in = getClass().getResourceAsStream("portable-1-kryo-classes.base64")) {
      new PortableStreams(Settings.DEFAULTS, Journey.LOADER)
          .read(Base64.getMimeDecoder().wrap(in))
          .forEachRemaining(read::add);
    }
    assertThat(Portrait.of(read.subList(0, 9).toArray()))
        .isEqualTo(Portrait.of(records().subList(0, 9).toArray()));
    assertThat(read.get(9)).isEqualTo(new Samples.Counted(Locale.KOREA, 1));
  }
}
