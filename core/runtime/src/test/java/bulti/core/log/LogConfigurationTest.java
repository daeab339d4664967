package bulti.core.log;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import org.junit.jupiter.api.Test;
import org.slf4j.event.Level;

class LogConfigurationTest {
  @Test
  void deferredLoggersAgreeWithTheDefaultConfiguration() throws IOException {
    Properties defaults = defaults();
    List<String> names =
        defaults.stringPropertyNames().stream().filter(k -> k.matches("logger.*name")).toList();
    assertThat(names).isNotEmpty();
    for (String key : names) {
      String name = defaults.getProperty(key);
      Level level = Level.valueOf(defaults.getProperty(key.replace(".name", ".level")));
      assertThat(LogConfiguration.defaultLevel(level == Level.ERROR ? name : name + ".Anything"))
          .as(name)
          .isEqualTo(level);
    }
  }

  @Test
  void theTemplateIsTheDefaultConfiguration() throws IOException {
    Properties template = new Properties();
    try (InputStream in = Files.newInputStream(Path.of("../../conf/log4j2.properties.template"))) {
      template.load(in);
    }
    assertThat(template).isEqualTo(defaults());
  }

  private static Properties defaults() throws IOException {
    Properties properties = new Properties();
    try (InputStream in = Log.class.getResourceAsStream("defaults.properties")) {
      properties.load(in);
    }
    return properties;
  }
}
