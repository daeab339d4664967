package bulti.appmaster.security;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import bulti.core.settings.Settings;
import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.spi.ToolProvider;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.token.Token;
import org.apache.hadoop.security.token.TokenIdentifier;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TokenSourcesTest {
  private static final String OTHERS = "spark.kerberos.access.hadoopFileSystems";
  private static final long NEXT_WEEK = System.currentTimeMillis() + Duration.ofDays(7).toMillis();

  private final Configuration site = new Configuration();
  private final Credentials credentials = new Credentials();
  private ClassLoader application = getClass().getClassLoader();

  @TempDir Path folder;

  /** Its tokens name their renewer. The host "far" renews none, and "down" gives none. */
  public static final class Guarded extends RawLocalFileSystem {
    private String host;

    @Override
    public void initialize(URI uri, Configuration configuration) throws IOException {
      super.initialize(uri, configuration);
      host = uri.getHost();
    }

    @Override
    public String getCanonicalServiceName() {
      return host;
    }

    @Override
    public Token<?> getDelegationToken(String renewer) throws IOException {
      if (host.equals("down")) {
        throw new IOException("The server is down.");
      }
      return new Token<TokenIdentifier>(
          renewer.getBytes(UTF_8), new byte[1], new Text("GUARDED"), new Text(host)) {
        @Override
        public boolean isManaged() {
          return true;
        }

        @Override
        public long renew(Configuration configuration) throws IOException {
          if (host.equals("far")) {
            throw new IOException("Renewal is refused.");
          }
          return NEXT_WEEK;
        }
      };
    }
  }

  @BeforeEach
  void nameTheFileSystem() {
    site.set("fs.guarded.impl", Guarded.class.getName());
    site.set("fs.defaultFS", "guarded://home");
  }

  private TokenSources sources(Map<String, String> settings) {
    return new TokenSources(
        new Settings(settings), site, URI.create("guarded://home/staging"), application);
  }

  private List<String> services() {
    return credentials.getAllTokens().stream().map(token -> token.getService().toString()).toList();
  }

  private String identifier(String service) {
    return new String(credentials.getToken(new Text(service)).getIdentifier(), UTF_8);
  }

  @Test
  void excludedFileSystemsTokenNamesNoRenewer() throws IOException {
    sources(
            Map.of(
                OTHERS,
                "guarded://far:8020/data,guarded://near",
                "spark.yarn.kerberos.renewal.excludeHadoopFileSystems",
                "guarded://far"))
        .fetchFirst("yarn", credentials);

    assertThat(List.of("home", "near", "far"))
        .map(this::identifier)
        .containsExactly("yarn", "yarn", "");
  }

  @Test
  void tokenThatCannotBeRenewedIsHandedOnAndReplacedEarly() throws Exception {
    assertThat(sources(Map.of()).fetchAgain(new Credentials()))
        .isEqualTo(new TokenSources.Round(NEXT_WEEK, true));

    TokenSources.Round round = sources(Map.of(OTHERS, "guarded://far")).fetchAgain(credentials);

    assertThat(services()).containsExactlyInAnyOrder("home", "far");
    assertThat(round.complete()).isTrue();
    assertThat(round.expiry())
        .isLessThanOrEqualTo(System.currentTimeMillis() + Duration.ofHours(1).toMillis());
  }

  @Test
  void fileSystemThatIsDownStopsASubmitButWithholdsNoOthersNewToken() throws Exception {
    TokenSources sources = sources(Map.of(OTHERS, "guarded://down,guarded://near"));

    assertThatThrownBy(() -> sources.fetchFirst("yarn", new Credentials()))
        .hasMessage("The server is down.");
    assertThat(sources.fetchAgain(credentials).complete()).isFalse();
    assertThat(services()).containsExactlyInAnyOrder("home", "near");
  }

  /** Classes with the names and signatures of HBase's client, which give a token with no server. */
  private void bringHBase(String tokenCalls, String obtain) throws IOException {
    Map<String, String> classes =
        Map.of(
            "HBaseConfiguration",
            """
            public class HBaseConfiguration {
              public static Configuration create(Configuration given) { return given; }
            }""",
            "client.Connection",
            "public interface Connection extends java.io.Closeable {}",
            "client.ConnectionFactory",
            """
            public class ConnectionFactory {
              public static Connection createConnection(Configuration site) { return () -> {}; }
            }""",
            "security.token." + tokenCalls,
            """
            public class %s {
              static Token<?> obtainToken(org.apache.hadoop.hbase.client.Connection connection) { %s }
            }"""
                .formatted(tokenCalls, obtain));
    List<String> arguments =
        new ArrayList<>(
            List.of(
                "-proc:none",
                "-d",
                folder.toString(),
                "-cp",
                System.getProperty("java.class.path")));
    for (Map.Entry<String, String> type : classes.entrySet()) {
      String name = "org.apache.hadoop.hbase." + type.getKey();
      int dot = name.lastIndexOf('.');
      String source =
          """
          package %s;
          import org.apache.hadoop.conf.Configuration;
          import org.apache.hadoop.io.Text;
          import org.apache.hadoop.security.token.Token;
          """
                  .formatted(name.substring(0, dot))
              + type.getValue();
      arguments.add(
          Files.writeString(folder.resolve(name.substring(dot + 1) + ".java"), source).toString());
    }
    assertThat(
            ToolProvider.findFirst("javac")
                .orElseThrow()
                .run(System.err, System.err, arguments.toArray(String[]::new)))
        .isZero();
    application = new URLClassLoader(new URL[] {folder.toUri().toURL()}, application);
  }

  @ParameterizedTest
  @ValueSource(strings = {"ClientTokenUtil", "TokenUtil"})
  void secureHBaseGivesATokenUnlessThatIsSwitchedOff(String tokenCalls) throws IOException {
    bringHBase(
        tokenCalls,
        "return new Token<>(new byte[1], new byte[1], new Text(), new Text(\"tables\"));");
    sources(Map.of()).fetchFirst("yarn", credentials);
    site.set("hbase.security.authentication", "kerberos");
    for (String start :
        List.of("security.credentials", "yarn.security.credentials", "yarn.security.tokens")) {
      sources(Map.of("spark." + start + ".hbase.enabled", "false")).fetchFirst("yarn", credentials);
    }
    assertThat(services()).containsExactly("home");

    sources(Map.of("spark.security.credentials.hadoopfs.enabled", "false"))
        .fetchFirst("yarn", credentials);
    assertThat(services()).containsExactlyInAnyOrder("home", "tables");
  }

  @Test
  void providerThatFailsStopsNoSubmitAndIsAskedAgain() throws Exception {
    bringHBase("ClientTokenUtil", "throw new IllegalStateException(\"No region server.\");");
    site.set("hbase.security.authentication", "kerberos");

    sources(Map.of()).fetchFirst("yarn", credentials);

    assertThat(services()).containsExactly("home");
    assertThat(sources(Map.of()).fetchAgain(new Credentials()).complete()).isFalse();
  }
}
