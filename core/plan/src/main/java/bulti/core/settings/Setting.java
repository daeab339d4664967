package bulti.core.settings;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The declaration of one setting.
 *
 * @param fallback the default, written as a user would write it; null where the reader works it out
 */
public record Setting<T>(String key, @Nullable String fallback, Function<String, T> parser) {
  public static Setting<String> text(String key, @Nullable String fallback) {
    return new Setting<>(key, fallback, text -> text);
  }

  /** Comma-separated words; empty by default. */
  public static Setting<List<String>> list(String key) {
    return new Setting<>(key, "", Units::list);
  }

  public static Setting<Boolean> flag(String key, boolean fallback) {
    return new Setting<>(key, Boolean.toString(fallback), Units::flag);
  }

  public static Setting<Integer> count(String key, @Nullable String fallback) {
    return new Setting<>(key, fallback, text -> Integer.parseInt(text.strip()));
  }

  public static Setting<Double> number(String key, @Nullable String fallback) {
    return new Setting<>(key, fallback, Double::parseDouble);
  }

  /** A size in bytes. A bare number counts in {@code unit}, such as {@link Units#MIB}. */
  public static Setting<Long> bytes(String key, @Nullable String fallback, long unit) {
    return new Setting<>(key, fallback, text -> Units.bytes(text, unit));
  }

  /** A length of time. A bare number counts in {@code unit}. */
  public static Setting<Duration> time(String key, @Nullable String fallback, TimeUnit unit) {
    return new Setting<>(key, fallback, text -> Units.time(text, unit));
  }
}
