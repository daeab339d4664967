package bulti.ui.text;

import bulti.core.plan.Storage;
import bulti.driver.status.Totals;

/** Writes figures for people. It avoids {@link String#format}, which is slow to start. */
public final class Words {
  private static final String[] BYTE_UNITS = {"KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};

  private Words() {}

  public static String bytes(long bytes) {
    if (bytes < 1024) {
      return bytes + " B";
    }
    int unit = (63 - Long.numberOfLeadingZeros(bytes)) / 10;
    return decimal((double) bytes / (1L << (10 * unit))) + " " + BYTE_UNITS[unit - 1];
  }

  public static String time(long millis) {
    if (millis < 1000) {
      return Math.max(0, millis) + " ms";
    } else if (millis < 60_000) {
      return decimal(millis / 1000.0) + " s";
    }
    long seconds = millis / 1000;
    return seconds < 3600
        ? seconds / 60 + " min " + seconds % 60 + " s"
        : seconds / 3600 + " h " + seconds / 60 % 60 + " min";
  }

  /** With commas between thousands. */
  public static String number(long number) {
    StringBuilder digits = new StringBuilder(Long.toString(number));
    for (int at = digits.length() - 3; at > (number < 0 ? 1 : 0); at -= 3) {
      digits.insert(at, ',');
    }
    return digits.toString();
  }

  /** Such as {@code 1 task} and {@code 2,000 tasks}. */
  public static String count(long number, String noun) {
    return number(number) + " " + noun + (number == 1 ? "" : "s");
  }

  public static String percent(long part, long whole) {
    return (whole == 0 ? 0 : Math.round(100.0 * part / whole)) + "%";
  }

  /** Without the characters that a terminal would obey. */
  public static String harmless(String text) {
    char[] letters = text.toCharArray();
    for (int index = 0; index < letters.length; index++) {
      if (Character.isISOControl(letters[index])) {
        letters[index] = ' ';
      }
    }
    return new String(letters);
  }

  /** A storage level, as Spark words it. */
  public static String level(Storage storage) {
    return (storage.disk() ? "Disk " : "")
        + (storage.memory() ? (storage.offHeap() ? "Memory (off heap) " : "Memory ") : "")
        + (storage.deserialized() ? "Deserialized " : "Serialized ")
        + storage.replicas()
        + "x Replicated";
  }

  private static String decimal(double value) {
    long tenths = Math.round(value * 10);
    return tenths >= 1000 ? Long.toString(Math.round(value)) : tenths / 10 + "." + tenths % 10;
  }

  /** The share of tasks that ran beside their input; a dash if none had a place to prefer. */
  public static String locality(Totals totals) {
    long placed = totals.near() + totals.far();
    return placed == 0 ? "-" : percent(totals.near(), placed);
  }
}
