package bulti.core.settings;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads sizes, times, flags and lists as Spark's settings write them. */
public final class Units {
  public static final long KIB = 1L << 10;
  public static final long MIB = 1L << 20;
  public static final long GIB = 1L << 30;

  private static final Pattern QUANTITY = Pattern.compile("(-?[0-9]+)([a-z]*)");

  private Units() {}

  /** Reads {@code 512m} or {@code 2gb}. A bare number counts in {@code unit} bytes. */
  public static long bytes(String text, long unit) {
    String advice = "a size is a whole number with b, k, m, g, t or p, such as 512m";
    Matcher quantity = quantity(text, advice);
    long factor =
        switch (quantity.group(2)) {
          case "" -> unit;
          case "b" -> 1;
          case "k", "kb", "kib" -> KIB;
          case "m", "mb", "mib" -> MIB;
          case "g", "gb", "gib" -> GIB;
          case "t", "tb", "tib" -> 1L << 40;
          case "p", "pb", "pib" -> 1L << 50;
          default -> throw new NumberFormatException(advice);
        };
    long amount = Long.parseLong(quantity.group(1));
    if (amount < 0 || amount > Long.MAX_VALUE / factor) {
      throw new NumberFormatException(advice);
    }
    return amount * factor;
  }

  /** Reads {@code 200ms} or {@code 5min}. A bare number counts in {@code unit}. */
  public static Duration time(String text, TimeUnit unit) {
    String advice = "a time is a whole number with us, ms, s, m, min, h or d, such as 30s";
    Matcher quantity = quantity(text, advice);
    TimeUnit written =
        switch (quantity.group(2)) {
          case "" -> unit;
          case "us" -> TimeUnit.MICROSECONDS;
          case "ms" -> TimeUnit.MILLISECONDS;
          case "s" -> TimeUnit.SECONDS;
          case "m", "min" -> TimeUnit.MINUTES;
          case "h" -> TimeUnit.HOURS;
          case "d" -> TimeUnit.DAYS;
          default -> throw new NumberFormatException(advice);
        };
    return Duration.of(Long.parseLong(quantity.group(1)), written.toChronoUnit());
  }

  public static boolean flag(String text) {
    return switch (text.strip().toLowerCase(Locale.ROOT)) {
      case "true" -> true;
      case "false" -> false;
      default -> throw new IllegalArgumentException("it is either true or false");
    };
  }

  public static List<String> list(String text) {
    List<String> words = new ArrayList<>();
    for (String word : text.split(",", -1)) {
      if (!word.isBlank()) {
        words.add(word.strip());
      }
    }
    return List.copyOf(words);
  }

  private static Matcher quantity(String text, String advice) {
    Matcher quantity = QUANTITY.matcher(text.strip().toLowerCase(Locale.ROOT));
    if (!quantity.matches()) {
      throw new NumberFormatException(advice);
    }
    return quantity;
  }
}
