package bulti.integration.hosts;

import bulti.integration.harness.Await;
import bulti.integration.harness.Run;
import bulti.integration.harness.Submit;
import bulti.integration.hosts.Hosts.Mount;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;

/** One release of Hadoop's own servers, as processes on a master and two nodes. */
final class HadoopServers {
  static final String GATEWAY = "gateway";
  static final String MASTER = "master";
  static final List<String> NODES = List.of("node1", "node2");

  private static final String POM =
      """
      <project>
        <modelVersion>4.0.0</modelVersion>
        <groupId>dev.bulti</groupId>
        <artifactId>hadoop-servers</artifactId>
        <version>1</version>
        <dependencies>
          <dependency>
            <groupId>org.apache.hadoop</groupId>
            <artifactId>hadoop-minicluster</artifactId>
            <version>%s</version>
          </dependency>
        </dependencies>
      </project>
      """;

  private static final Map<String, String> SITE =
      Map.ofEntries(
          Map.entry("fs.defaultFS", "hdfs://" + MASTER + ":9000"),
          Map.entry("yarn.resourcemanager.hostname", MASTER),
          Map.entry("dfs.replication", "2"),
          Map.entry("dfs.namenode.safemode.min.datanodes", "2"),
          Map.entry("dfs.namenode.safemode.extension", "0"),
          Map.entry("yarn.resourcemanager.connect.max-wait.ms", "240000"),
          Map.entry("yarn.scheduler.capacity.root.queues", "default"),
          Map.entry("yarn.scheduler.capacity.root.default.capacity", "100"),
          // Otherwise newer releases leave the checks of containers' memory to control groups.
          Map.entry("yarn.nodemanager.resource.memory.enforced", "false"),
          // Room for the ApplicationMaster and one executor of the default size, but not for two.
          Map.entry("yarn.nodemanager.resource.memory-mb", "3072"),
          Map.entry("yarn.nodemanager.disk-health-checker.enable", "false"));

  private final Hosts hosts;
  private final Path folder;
  private final Path java;
  private final Path jars;

  /**
   * Fetches the release from Maven Central.
   *
   * @param java the home of the servers' Java, and so of their containers'
   */
  HadoopServers(Hosts hosts, Path folder, String version, Path java) throws Exception {
    this.hosts = hosts;
    this.folder = folder;
    this.java = java;
    Path project = Files.createDirectories(Path.of("target", "hadoop-" + version).toAbsolutePath());
    Path pom = Files.writeString(project.resolve("pom.xml"), POM.formatted(version));
    jars = project.resolve("target/dependency");
    new Run(
            new ProcessBuilder("mvn", "-B", "-q", "-f", "" + pom, "dependency:copy-dependencies"),
            null)
        .succeeded();
  }

  /** Starts them, with these mounts on the nodes. They end when the hosts are closed. */
  void start(List<Mount> onNodes) throws Exception {
    List<String> all = new ArrayList<>(List.of(GATEWAY, MASTER));
    all.addAll(NODES);
    hosts.create(all);
    for (String host : all) {
      configure(host);
    }
    run(MASTER, List.of(), "hdfs.server.namenode.NameNode", "-format").succeeded();
    run(MASTER, List.of(), "hdfs.server.namenode.NameNode");
    run(MASTER, List.of(), "yarn.server.resourcemanager.ResourceManager");
    for (String node : NODES) {
      run(node, onNodes, "hdfs.server.datanode.DataNode");
      run(node, onNodes, "yarn.server.nodemanager.NodeManager");
    }
    Await.until(
        "HDFS has its DataNodes",
        () -> run(GATEWAY, List.of(), "hdfs.tools.DFSAdmin", "-safemode", "wait").exitCode() == 0);
  }

  /** Runs {@code hadoop fs} on the gateway, and returns what it prints. */
  String fs(String... arguments) throws Exception {
    return run(GATEWAY, List.of(), "fs.FsShell", arguments).succeeded().stdout();
  }

  /** Runs spark-submit on the gateway, to its end. */
  Run submit(Submit submit) throws Exception {
    ProcessBuilder builder =
        submit
            .env("HADOOP_CONF_DIR", "" + configurationOf(GATEWAY))
            .env("SPARK_LOCAL_IP", GATEWAY)
            .command("spark-submit");
    return new Run(hosts.on(GATEWAY, List.of(), builder), null).awaitEnd();
  }

  private Path configurationOf(String host) {
    return folder.resolve(host).resolve("conf");
  }

  private void configure(String host) throws IOException {
    Configuration site = new Configuration(false);
    SITE.forEach(site::set);
    if (!host.equals(GATEWAY)) {
      site.set("hadoop.tmp.dir", "" + folder.resolve(host).resolve("data"));
      site.set("yarn.nodemanager.log-dirs", "" + folder.resolve(host).resolve("logs"));
    }
    Path conf = Files.createDirectories(configurationOf(host));
    for (String name : List.of("core-site", "hdfs-site", "yarn-site", "capacity-scheduler")) {
      try (OutputStream out = Files.newOutputStream(conf.resolve(name + ".xml"))) {
        site.writeXml(out);
      }
    }
    Files.writeString(
        conf.resolve("log4j.properties"),
        """
        log4j.rootLogger=WARN,console
        log4j.appender.console=org.apache.log4j.ConsoleAppender
        log4j.appender.console.target=System.err
        log4j.appender.console.layout=org.apache.log4j.SimpleLayout
        """);
  }

  private Run run(String host, List<Mount> mounts, String main, String... arguments)
      throws IOException {
    List<String> words = new ArrayList<>(List.of("" + java.resolve("bin/java")));
    words.addAll(List.of("-Xmx400m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"));
    words.addAll(List.of("-cp", configurationOf(host) + ":" + jars + "/*"));
    words.add("org.apache.hadoop." + main);
    words.addAll(List.of(arguments));
    ProcessBuilder builder = new ProcessBuilder(words);
    builder.environment().put("JAVA_HOME", "" + java);
    return new Run(hosts.on(host, mounts, builder), null);
  }
}
