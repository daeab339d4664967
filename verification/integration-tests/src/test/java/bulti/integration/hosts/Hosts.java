package bulti.integration.hosts;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import bulti.integration.harness.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/**
 * Hosts on one machine: network namespaces with names of their own, on a bridge that leads nowhere
 * else. They share the machine's files.
 */
final class Hosts implements AutoCloseable {
  private static final String ENTER =
      """
      hostname "$1"
      mount --bind "$2" /etc/hosts
      shift 2
      while [ "$1" != -- ]; do mount --bind "$1" "$2"; shift 2; done
      shift
      exec "$@"
      """;

  /** A folder that a command sees in another place, where it hides what was there. */
  record Mount(Path folder, Path place) {}

  private final String prefix = "bulti-" + UUID.randomUUID() + "-";
  private final List<String> made = new ArrayList<>();
  private final Path table;

  Hosts(Path folder) throws IOException {
    assumeTrue(System.getProperty("user.name").equals("root"), "only root can make namespaces");
    table = folder.resolve("hosts");
  }

  /** The first host holds the bridge. The addresses are those reserved for documentation. */
  void create(List<String> names) throws Exception {
    List<String> rows = new ArrayList<>(List.of("127.0.0.1 localhost"));
    String first = names.get(0);
    for (String name : names) {
      ip("netns add " + prefix + name);
      made.add(name);
      if (name.equals(first)) {
        ip(name, "link add name lan type bridge");
      } else {
        ip(name, "link add name lan type veth peer name " + name + " netns " + prefix + first);
        ip(first, "link set dev " + name + " master lan up");
      }
      String address = "198.51.100." + made.size();
      ip(name, "address add " + address + "/24 dev lan");
      ip(name, "link set dev lan up");
      ip(name, "link set dev lo up");
      rows.add(address + " " + name);
    }
    Files.write(table, rows);
  }

  /** Makes the command run on this host. */
  ProcessBuilder on(String host, List<Mount> mounts, ProcessBuilder builder) {
    List<String> words = new ArrayList<>(List.of("ip", "netns", "exec", prefix + host));
    words.addAll(List.of("unshare", "--uts", "--mount", "sh", "-ec", ENTER, "enter"));
    words.addAll(List.of(host, table.toString()));
    mounts.forEach(mount -> words.addAll(List.of("" + mount.folder(), "" + mount.place())));
    words.add("--");
    words.addAll(builder.command());
    return builder.command(words);
  }

  String routes(String host) throws Exception {
    return ip(host, "route show");
  }

  private String ip(String host, String words) throws Exception {
    return ip("-netns " + prefix + host + " " + words);
  }

  private static String ip(String words) throws IOException, InterruptedException {
    return new Run(new ProcessBuilder(("ip " + words).split(" ")), null).succeeded().stdout();
  }

  /** Ends all that runs on the hosts, containers included. */
  @Override
  public void close() throws IOException, InterruptedException {
    for (String host : made) {
      ip("netns pids " + prefix + host)
          .lines()
          .flatMap(id -> ProcessHandle.of(Long.parseLong(id)).stream())
          .forEach(ProcessHandle::destroyForcibly);
      ip("netns delete " + prefix + host);
    }
  }
}
