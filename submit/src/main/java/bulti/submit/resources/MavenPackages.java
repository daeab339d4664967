package bulti.submit.resources;

import bulti.core.settings.Settings;
import bulti.submit.options.SubmitException;
import bulti.submit.options.SubmitSettings;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.eclipse.aether.RepositorySystem;
import org.eclipse.aether.RepositorySystemSession.CloseableSession;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.collection.CollectRequest;
import org.eclipse.aether.graph.Dependency;
import org.eclipse.aether.graph.Exclusion;
import org.eclipse.aether.repository.RemoteRepository;
import org.eclipse.aether.resolution.ArtifactResult;
import org.eclipse.aether.resolution.DependencyRequest;
import org.eclipse.aether.resolution.DependencyResolutionException;
import org.eclipse.aether.supplier.RepositorySystemSupplier;
import org.eclipse.aether.supplier.SessionBuilderSupplier;
import org.eclipse.aether.util.repository.AuthenticationBuilder;

/** Resolves {@code --packages} to jars on this machine. */
public final class MavenPackages {
  private static final String CENTRAL = "https://repo.maven.apache.org/maven2";

  /** Bulti stands in for these, or has no way to run them. */
  private static final List<String> SPARK_MODULES =
      List.of("core", "launcher", "tags", "yarn", "sql", "catalyst", "streaming");

  private MavenPackages() {}

  /** The packages' jars and those of their dependencies. */
  public static List<Path> resolve(Settings settings, Map<String, String> environment) {
    CollectRequest request = new CollectRequest();
    List<Exclusion> exclusions = exclusions(settings);
    for (String coordinates : settings.get(SubmitSettings.PACKAGES)) {
      String[] parts = parts(coordinates, "--packages", "group:artifact:version");
      DefaultArtifact artifact = new DefaultArtifact(parts[0], parts[1], "jar", parts[2]);
      if (!isSparkModule(artifact)) {
        request.addDependency(new Dependency(artifact, "runtime", false, exclusions));
      }
    }
    request.setRepositories(repositories(settings, environment));
    Path cache =
        settings
            .find(SubmitSettings.PACKAGE_CACHE)
            .map(Path::of)
            .orElse(Path.of(System.getProperty("user.home"), ".ivy2"))
            .resolve("bulti")
            .toAbsolutePath();
    try (RepositorySystem system = new RepositorySystemSupplier().get();
        CloseableSession session =
            new SessionBuilderSupplier(system)
                .get()
                .withLocalRepositoryBaseDirectories(cache)
                .setSystemProperties(System.getProperties())
                .setConfigProperty("aether.transport.apache.useSystemProperties", true)
                .build()) {
      List<Path> jars = new ArrayList<>();
      DependencyRequest everything = new DependencyRequest(request, null);
      for (ArtifactResult result :
          system.resolveDependencies(session, everything).getArtifactResults()) {
        if (result.getArtifact().getExtension().equals("jar")) {
          jars.add(result.getArtifact().getPath());
        }
      }
      return jars;
    } catch (DependencyResolutionException e) {
      throw new SubmitException("--packages cannot be resolved: " + e.getMessage(), e);
    }
  }

  private static boolean isSparkModule(DefaultArtifact artifact) {
    return artifact.getGroupId().equals("org.apache.spark")
        && SPARK_MODULES.contains(artifact.getArtifactId().replaceAll("^spark-|_2\\.1\\d$", ""));
  }

  private static List<Exclusion> exclusions(Settings settings) {
    List<Exclusion> exclusions = new ArrayList<>();
    exclusions.add(new Exclusion("org.scala-lang", "scala-library", "*", "*"));
    for (String module : SPARK_MODULES) {
      for (String scala : List.of("_2.12", "_2.13")) {
        exclusions.add(new Exclusion("org.apache.spark", "spark-" + module + scala, "*", "*"));
      }
    }
    for (String excluded : settings.get(SubmitSettings.EXCLUDES)) {
      String[] parts = parts(excluded, "--exclude-packages", "group:artifact");
      exclusions.add(new Exclusion(parts[0], parts[1], "*", "*"));
    }
    return exclusions;
  }

  private static List<RemoteRepository> repositories(
      Settings settings, Map<String, String> environment) {
    List<String> addresses = new ArrayList<>();
    addresses.add(Path.of(System.getProperty("user.home"), ".m2", "repository").toUri().toString());
    addresses.addAll(settings.get(SubmitSettings.REPOSITORIES));
    addresses.add(environment.getOrDefault("DEFAULT_ARTIFACT_REPOSITORY", CENTRAL));
    List<RemoteRepository> repositories = new ArrayList<>();
    for (String address : addresses) {
      repositories.add(repository(Resource.parse(address).location()));
    }
    return repositories;
  }

  /** A password in the address is moved out of it, so that no message shows it. */
  private static RemoteRepository repository(URI address) {
    String user = address.getUserInfo();
    String url =
        user == null
            ? address.toString()
            : address.toString().replace(address.getRawUserInfo() + "@", "");
    String id = "repository-" + Integer.toHexString(url.hashCode());
    RemoteRepository.Builder builder = new RemoteRepository.Builder(id, "default", url);
    if (user != null) {
      String[] parts = user.split(":", 2);
      builder.setAuthentication(
          new AuthenticationBuilder()
              .addUsername(parts[0])
              .addPassword(parts.length > 1 ? parts[1] : "")
              .build());
    }
    return builder.build();
  }

  private static String[] parts(String coordinates, String flag, String form) {
    String[] parts = coordinates.split(":", -1);
    if (parts.length != form.split(":").length || List.of(parts).contains("")) {
      throw new SubmitException(flag + " takes " + form + ", not '" + coordinates + "'.");
    }
    return parts;
  }
}
