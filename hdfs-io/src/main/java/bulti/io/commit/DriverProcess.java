package bulti.io.commit;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;

/**
 * A process, named so that another of the same user on the same Linux machine can tell at once
 * whether it still runs.
 *
 * @param place stands for the boot, the namespace of process ids and the user
 * @param start when it began, which tells it from a later process with its id
 */
record DriverProcess(String place, String id, String start) {
  static final DriverProcess CURRENT = current();

  private static final int START_FIELD = 19;

  enum State {
    RUNNING,
    ENDED,
    UNKNOWN
  }

  State state() {
    if (!place.equals(CURRENT.place)) {
      return State.UNKNOWN;
    }
    try {
      List<String> fields = fieldsFromState(read("/proc/" + id + "/stat"));
      boolean zombie = fields.get(0).equals("Z");
      return !zombie && fields.get(START_FIELD).equals(start) ? State.RUNNING : State.ENDED;
    } catch (NoSuchFileException e) {
      return CURRENT.id.equals("0") ? State.UNKNOWN : State.ENDED;
    } catch (IOException e) {
      return State.UNKNOWN;
    }
  }

  private static DriverProcess current() {
    try {
      String status = read("/proc/self/stat");
      String namespace = Files.readSymbolicLink(Path.of("/proc/self/ns/pid")).toString();
      String place =
          read("/proc/sys/kernel/random/boot_id").replace("-", "").substring(0, 12)
              + Integer.toHexString((namespace + System.getProperty("user.name")).hashCode());
      return new DriverProcess(
          place,
          status.substring(0, status.indexOf(' ')),
          fieldsFromState(status).get(START_FIELD));
    } catch (IOException notLinux) {
      return new DriverProcess(Author.token(), "0", "0");
    }
  }

  /** They follow the program's name, which is in brackets and may have any characters. */
  private static List<String> fieldsFromState(String status) {
    return List.of(status.substring(status.lastIndexOf(')') + 2).split(" ", -1));
  }

  private static String read(String file) throws IOException {
    return Files.readString(Path.of(file), StandardCharsets.ISO_8859_1);
  }
}
