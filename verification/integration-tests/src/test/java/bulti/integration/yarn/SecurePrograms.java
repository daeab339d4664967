package bulti.integration.yarn;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.security.token.Token;
import org.apache.hadoop.security.token.delegation.AbstractDelegationTokenIdentifier;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.security.HadoopDelegationTokenProvider;
import scala.Option;
import scala.Tuple2;

/** The applications that run under Kerberos. */
final class SecurePrograms {
  static final String RECORD = "a-shuffled-record";

  private SecurePrograms() {}

  /**
   * Shuffles between two executors and broadcasts its secret setting. It prints the passwords of
   * the tokens that the driver has handed to them, and pauses.
   */
  static final class SpreadSecrets {
    public static void main(String[] arguments) throws Exception {
      String folder = arguments[0];
      try (JavaSparkContext context = Programs.context()) {
        Broadcast<String> secret =
            context.broadcast(
                context.hadoopConfiguration().get("fs.s3a.secret.key").repeat(10_000));
        context
            .parallelize(Programs.range(2), 2)
            .flatMapToPair(
                n -> {
                  Programs.GrowAndShrink.meet(folder, 2);
                  String value = secret.value().isEmpty() ? "" : RECORD;
                  return List.of(new Tuple2<>(0, value), new Tuple2<>(1, value)).iterator();
                })
            .groupByKey(2)
            .flatMap(group -> awaitRenewedPasswords().iterator())
            .collect()
            .forEach(System.out::println);
        Programs.pause(folder, "done");
      }
    }

    private static List<String> awaitRenewedPasswords() throws IOException, InterruptedException {
      List<String> passwords = new ArrayList<>();
      while (passwords.isEmpty()) {
        for (Token<?> token : UserGroupInformation.getLoginUser().getTokens()) {
          if (token.decodeIdentifier() instanceof AbstractDelegationTokenIdentifier identifier
              && identifier.getRenewer().toString().equals("alice")) {
            passwords.add(HexFormat.of().formatHex(token.getPassword()));
          }
        }
        Thread.sleep(20);
      }
      return passwords;
    }
  }

  /** Gives a token that names its user and the time, and asks to be called again in two seconds. */
  public static class LedgerTokens implements HadoopDelegationTokenProvider {
    @Override
    public String serviceName() {
      return "ledger";
    }

    @Override
    public boolean delegationTokensRequired(SparkConf conf, Configuration hadoop) {
      return conf.getBoolean("spark.ledger.secure", false);
    }

    @Override
    public Option<Object> obtainDelegationTokens(
        Configuration hadoop, SparkConf conf, Credentials credentials) {
      try {
        long now = System.currentTimeMillis();
        Text service = new Text(serviceName());
        byte[] user = UserGroupInformation.getCurrentUser().getShortUserName().getBytes(UTF_8);
        credentials.addToken(
            service, new Token<>(user, Long.toString(now).getBytes(UTF_8), service, service));
        return Option.apply(now + 2000);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  public static final class UnwantedTokens extends LedgerTokens {
    @Override
    public String serviceName() {
      return "unwanted";
    }
  }

  /**
   * Tells which tokens a task has and the modes of the staged files. Given a keytab, it first waits
   * for a newer token of the ledger.
   */
  static final class TellTokens {
    public static void main(String[] arguments) throws Exception {
      try (JavaSparkContext context = Programs.context()) {
        boolean renewed = context.getConf().contains("spark.kerberos.keytab");
        List<String> lines =
            new ArrayList<>(
                context
                    .parallelize(Programs.range(1), 1)
                    .flatMap(n -> tokens(renewed).iterator())
                    .collect());
        org.apache.hadoop.fs.Path staged =
            new org.apache.hadoop.fs.Path(
                ".sparkStaging/" + context.sc().applicationId() + "/*keytab*");
        for (var file : FileSystem.get(context.hadoopConfiguration()).globStatus(staged)) {
          lines.add("keytab " + file.getPermission());
        }
        Files.write(Path.of(arguments[0], "result"), lines);
      }
    }

    private static List<String> tokens(boolean renewed) throws IOException, InterruptedException {
      Token<?> first = token("ledger");
      while (renewed && token("ledger").equals(first)) {
        Thread.sleep(20);
      }
      return List.of(
          "ledger " + new String(first.getIdentifier(), UTF_8), "unwanted " + token("unwanted"));
    }

    private static Token<?> token(String service) throws IOException {
      return UserGroupInformation.getCurrentUser().getCredentials().getToken(new Text(service));
    }
  }
}
