package bulti.integration.structure;

import static org.assertj.core.api.Assertions.assertThat;

import bulti.core.settings.Setting;
import bulti.core.settings.SettingsCatalog;
import bulti.submit.options.Flag;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.StreamSupport;
import org.junit.jupiter.api.Test;

class SettingsManualTest {
  private static final Pattern ROW =
      Pattern.compile("(?m)^\\| `(spark\\.[^`]+)` \\|(?: `([^`]+)`)?[^|\n]*\\|[^|\n]*\\|$");

  @Test
  void theManualHasEverySettingWithItsDefaultAndNoOther() throws IOException {
    Map<String, String> documented = new HashMap<>();
    for (Matcher row = ROW.matcher(page("settings.md")); row.find(); ) {
      documented.put(row.group(1), Objects.toString(row.group(2), ""));
    }
    List<Setting<?>> declared =
        StreamSupport.stream(SettingsCatalog.all().spliterator(), false)
            .flatMap(catalog -> catalog.settings().stream())
            .toList();
    assertThat(documented.keySet()).hasSameElementsAs(declared.stream().map(Setting::key).toList());
    for (Setting<?> setting : declared) {
      assertThat(documented.get(setting.key()))
          .as("the default of " + setting.key())
          .isEqualTo(Objects.toString(setting.fallback(), ""));
    }
  }

  @Test
  void theManualHasEveryFamily() throws IOException {
    assertThat(page("settings.md")).contains(SettingsCatalog.PREFIXES);
  }

  @Test
  void theManualHasEveryFlag() throws IOException {
    for (Flag flag : Flag.values()) {
      assertThat(page("submitting.md")).contains("`" + flag.spelling());
    }
  }

  private static String page(String name) throws IOException {
    return Files.readString(Path.of("../../docs", name));
  }
}
