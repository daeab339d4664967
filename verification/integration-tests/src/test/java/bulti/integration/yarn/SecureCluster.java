package bulti.integration.yarn;

import bulti.testing.ClusterLayout;
import bulti.testing.EmbeddedCluster;
import java.io.File;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.minikdc.MiniKdc;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.kerby.kerberos.kerb.client.KrbClient;

/**
 * A KDC and a cluster that demands Kerberos, until standard input closes. It is a process of its
 * own because Hadoop's security is one switch for a whole JVM.
 */
final class SecureCluster {
  static final Duration TOKEN_LIFE = Duration.ofSeconds(60);

  private SecureCluster() {}

  /** Leaves krb5.conf, alice's keytab and ticket cache, and at last the link conf in the folder. */
  public static void main(String[] arguments) throws Exception {
    Path folder = Path.of(arguments[0]);
    MiniKdc kdc =
        new MiniKdc(MiniKdc.createConf(), Files.createDirectory(folder.resolve("kdc")).toFile());
    kdc.start();
    File servers = folder.resolve("servers.keytab").toFile();
    File alice = folder.resolve("alice.keytab").toFile();
    kdc.createPrincipal(servers, "hadoop/localhost", "HTTP/localhost");
    kdc.createPrincipal(alice, "alice");
    Path krb5 = Files.copy(kdc.getKrb5conf().toPath(), folder.resolve("krb5.conf"));
    KrbClient kinit = new KrbClient(krb5.getParent().toFile());
    kinit.init();
    kinit.storeTicket(
        kinit.requestTgt("alice@" + kdc.getRealm(), alice),
        folder.resolve("alice.tickets").toFile());

    ClusterLayout layout =
        ClusterLayout.TWO_NODES
            .with("hadoop.security.authentication", "kerberos")
            .with("hadoop.proxyuser.alice.hosts", "127.0.0.1")
            .with("hadoop.proxyuser.alice.users", "bob")
            .with("dfs.block.access.token.enable", "true")
            .with("ignore.secure.ports.for.testing", "true")
            .with("dfs.web.authentication.kerberos.principal", "HTTP/localhost@" + kdc.getRealm())
            .with(
                "dfs.namenode.delegation.token.max-lifetime", Long.toString(TOKEN_LIFE.toMillis()))
            // A connection that stays open never shows its token again.
            .with("ipc.client.connection.maxidletime", "500");
    for (String server : List.of("dfs.namenode", "dfs.datanode")) {
      layout =
          layout
              .with(server + ".kerberos.principal", "hadoop/localhost@" + kdc.getRealm())
              .with(server + ".keytab.file", servers.toString());
    }
    for (String server : List.of("yarn.resourcemanager", "yarn.nodemanager")) {
      layout =
          layout
              .with(server + ".principal", "hadoop/localhost@" + kdc.getRealm())
              .with(server + ".keytab", servers.toString());
    }
    Configuration security = new Configuration();
    layout.properties().forEach(security::set);
    UserGroupInformation.setConfiguration(security);
    UserGroupInformation.loginUserFromKeytab("hadoop/localhost", servers.toString());
    try (EmbeddedCluster cluster = EmbeddedCluster.start(layout)) {
      for (String user : List.of("alice", "bob")) {
        org.apache.hadoop.fs.Path home = new org.apache.hadoop.fs.Path("/user/" + user);
        cluster.fileSystem().mkdirs(home);
        cluster.fileSystem().setOwner(home, user, user);
      }
      Files.createSymbolicLink(folder.resolve("conf"), cluster.configurationFolder());
      System.in.transferTo(OutputStream.nullOutputStream());
    } finally {
      kdc.stop();
    }
    System.exit(0);
  }
}
