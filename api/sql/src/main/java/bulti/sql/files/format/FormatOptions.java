package bulti.sql.files.format;

import bulti.core.settings.Setting;
import bulti.core.settings.Settings;
import bulti.io.read.InputSettings;
import bulti.sql.error.SqlException;
import bulti.sql.setting.SqlOptions;
import bulti.sql.value.DateTimes;
import java.nio.charset.Charset;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The options of one read or write, over the session's settings. Names are in any letter case. */
public final class FormatOptions {
  private final Map<String, String> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final Settings settings;
  private final SqlOptions session;

  public FormatOptions(Map<String, String> options, Settings settings) {
    this.values.putAll(options);
    this.settings = settings;
    this.session = SqlOptions.of(settings);
  }

  public static SqlException invalid(String name, String value, String expected) {
    return new SqlException(
        SqlException.Kind.ILLEGAL_ARGUMENT,
        "INVALID_OPTIONS",
        "The option " + name + " cannot be '" + value + "': it must be " + expected + ".");
  }

  /** The constant that a word names, in any letter case. */
  public static <E extends Enum<E>> E constant(String name, String word, Class<E> type) {
    for (E constant : type.getEnumConstants()) {
      if (constant.name().equalsIgnoreCase(word.strip())) {
        return constant;
      }
    }
    throw invalid(name, word, "one of " + Arrays.toString(type.getEnumConstants()));
  }

  public Settings settings() {
    return settings;
  }

  public SqlOptions session() {
    return session;
  }

  /** The value of the first of these names that is set. */
  public @Nullable String find(String... names) {
    return Arrays.stream(names).map(values::get).filter(Objects::nonNull).findFirst().orElse(null);
  }

  public boolean has(String... names) {
    return find(names) != null;
  }

  public String text(String name, String fallback) {
    return Objects.requireNonNullElse(find(name), fallback);
  }

  public boolean flag(String name, boolean fallback) {
    String word = text(name, Boolean.toString(fallback)).strip();
    if (!word.equalsIgnoreCase("true") && !word.equalsIgnoreCase("false")) {
      throw invalid(name, word, "true or false");
    }
    return Boolean.parseBoolean(word);
  }

  public boolean flag(String name, Setting<Boolean> fallback) {
    return flag(name, settings.get(fallback));
  }

  public long number(String name, long fallback) {
    String digits = text(name, Long.toString(fallback));
    try {
      return Long.parseLong(digits.strip());
    } catch (NumberFormatException e) {
      throw invalid(name, digits, "a whole number");
    }
  }

  public <E extends Enum<E>> E choice(String name, String fallback, Class<E> type) {
    return constant(name, text(name, fallback), type);
  }

  /** NUL for the empty string, which turns a character's role off. */
  public char character(String name, char fallback) {
    String text = text(name, String.valueOf(fallback));
    if (text.length() > 1) {
      throw invalid(name, text, "one character");
    }
    return text.isEmpty() ? '\0' : text.charAt(0);
  }

  public ZoneId zone() {
    String name = find("timeZone");
    return name == null ? session.zone() : DateTimes.zone(name);
  }

  public Locale locale() {
    return Locale.forLanguageTag(text("locale", "en-US"));
  }

  public @Nullable Charset charset() {
    String name = find("encoding", "charset");
    try {
      return name == null ? null : Charset.forName(name.strip());
    } catch (IllegalArgumentException e) {
      throw invalid("encoding", String.valueOf(name), "a charset that Java has");
    }
  }

  public @Nullable String lineSeparator() {
    String separator = find("lineSep");
    if (separator != null && separator.isEmpty()) {
      throw invalid("lineSep", separator, "at least one character");
    }
    return separator;
  }

  /** Says which bad files are skipped, in the words that {@link SplitReader#skipping} takes. */
  public Settings skips() {
    return new Settings(
        Map.of(
            InputSettings.IGNORE_CORRUPT_FILES.key(),
            Boolean.toString(flag("ignoreCorruptFiles", FileSettings.IGNORE_CORRUPT_FILES)),
            InputSettings.IGNORE_MISSING_FILES.key(),
            Boolean.toString(flag("ignoreMissingFiles", FileSettings.IGNORE_MISSING_FILES))));
  }

  /** Refuses options whose names begin with one of these, unless they are set to false. */
  public void refuse(String... prefixes) {
    values.forEach(
        (name, value) -> {
          for (String prefix : prefixes) {
            if (name.regionMatches(true, 0, prefix, 0, prefix.length())
                && value != null
                && !value.equalsIgnoreCase("false")) {
              throw SqlException.unsupported("The option " + name);
            }
          }
        });
  }
}
