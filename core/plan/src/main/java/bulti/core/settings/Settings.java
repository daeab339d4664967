package bulti.core.settings;

import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** An application's {@code spark.*} settings. */
public record Settings(Map<String, String> values) implements Serializable {
  public static final Settings DEFAULTS = new Settings(Map.of());

  public Settings {
    values = Map.copyOf(values);
  }

  /** The setting's value or its default, of which there must be one. */
  public <T> T get(Setting<T> setting) {
    return find(setting)
        .orElseThrow(() -> new IllegalArgumentException(setting.key() + " must be set."));
  }

  /** The setting's value or its default, if it has either. */
  public <T> Optional<T> find(Setting<T> setting) {
    String text = values.getOrDefault(setting.key(), setting.fallback());
    try {
      return Optional.ofNullable(text).map(setting.parser());
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          setting.key() + " cannot be '" + text + "': " + e.getMessage() + ".", e);
    }
  }

  public boolean isSet(Setting<?> setting) {
    return values.containsKey(setting.key());
  }

  /** The settings whose keys begin with {@code prefix}, by the rest of the key. */
  public Map<String, String> withPrefix(String prefix) {
    Map<String, String> found = new TreeMap<>();
    values.forEach(
        (key, value) -> {
          if (key.startsWith(prefix)) {
            found.put(key.substring(prefix.length()), value);
          }
        });
    return found;
  }

  public Settings with(String key, String value) {
    Map<String, String> changed = new HashMap<>(values);
    changed.put(key, value);
    return new Settings(changed);
  }

  /** Leaves the values out, since some are secrets. */
  @Override
  public String toString() {
    return "Settings" + new TreeMap<>(values).keySet();
  }
}
