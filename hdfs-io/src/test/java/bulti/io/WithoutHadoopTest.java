package bulti.io;

import static org.assertj.core.api.Assertions.assertThat;

import bulti.core.codec.Scalars;
import bulti.core.log.Log;
import bulti.core.settings.Settings;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WithoutHadoopTest {
  @Test
  void plainLocalTextNeedsNoClassOfHadoopOrGuava(@TempDir Path home) throws Exception {
    URL[] classes =
        Stream.of(Settings.class, Scalars.class, Log.class, Sources.class, Copy.class)
            .map(type -> type.getProtectionDomain().getCodeSource().getLocation())
            .toArray(URL[]::new);
    try (URLClassLoader bare = new URLClassLoader(classes, ClassLoader.getPlatformClassLoader())) {
      Object copy =
          bare.loadClass(Copy.class.getName()).getConstructor(Path.class).newInstance(home);

      assertThat(((Callable<?>) copy).call()).isEqualTo(List.of("one", "twö"));
    }
  }

  /** Saves text and reads it back. */
  public record Copy(Path home) implements Callable<List<String>> {
    @Override
    public List<String> call() throws IOException {
      Application application = new Application();
      application.save(application.textSink(home.resolve("out")), List.of("one"), List.of("twö"));
      return application.lines(home + "/out/part-*", 3);
    }
  }
}
