package bulti.io.commit;

import bulti.io.commit.DriverProcess.State;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What the names in {@code _temporary} tell of a save. Each of its names begins with its mark, and
 * the mark ends with the time at which the save began and with its driver's process.
 *
 * @param names the mark, and the flags and folders beside it
 * @param lastSeen the time of its latest sign of life
 */
record OtherSave(String mark, List<String> names, long lastSeen, State driver) {
  private static final Pattern SIGNED =
      Pattern.compile("(.*\\.at-(\\d{1,18})-(\\w+)-(\\d+)-(\\d+))(?:\\.[a-z]+-(\\d{1,18})|\\..*)?");

  /** The mark for a save that this process begins now. */
  static String sign(String name) {
    DriverProcess driver = DriverProcess.CURRENT;
    String now = Long.toString(System.currentTimeMillis());
    return name + String.join("-", ".at", now, driver.place(), driver.id(), driver.start());
  }

  static boolean isSigned(String name) {
    return SIGNED.matcher(name).matches();
  }

  /** The saves that these names belong to. */
  static List<OtherSave> among(List<String> names) {
    Map<String, OtherSave> saves = new LinkedHashMap<>();
    for (String name : names) {
      OtherSave save = of(name);
      saves.merge(save.mark, save, OtherSave::with);
    }
    return new ArrayList<>(saves.values());
  }

  /** A name that is not signed is another program's or an earlier release's, which may run on. */
  static OtherSave of(String name) {
    Matcher parts = SIGNED.matcher(name);
    if (!parts.matches()) {
      return new OtherSave(name, List.of(name), System.currentTimeMillis(), State.RUNNING);
    }
    return new OtherSave(
        parts.group(1),
        List.of(name),
        Long.parseLong(parts.group(parts.group(6) == null ? 2 : 6)),
        new DriverProcess(parts.group(3), parts.group(4), parts.group(5)).state());
  }

  /**
   * Whether it was fenced, or its driver is gone or, where that cannot be seen, has been silent for
   * so long.
   */
  boolean hasEnded(long silenceMillis) {
    return driver == State.ENDED
        || names.stream().anyMatch(name -> name.startsWith(mark + Staging.LOST))
        || (driver == State.UNKNOWN && System.currentTimeMillis() - lastSeen >= silenceMillis);
  }

  private OtherSave with(OtherSave more) {
    List<String> all = new ArrayList<>(names);
    all.addAll(more.names);
    return new OtherSave(mark, all, Math.max(lastSeen, more.lastSeen), driver);
  }
}
