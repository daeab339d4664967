package bulti.appmaster.launch;

import bulti.appmaster.security.DelegationTokens;
import bulti.appmaster.settings.YarnSettings;
import bulti.core.jvm.ContainerOptions;
import bulti.core.jvm.IgnoredOptions;
import bulti.core.jvm.JvmOptions;
import bulti.core.settings.Setting;
import bulti.core.settings.Settings;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.yarn.api.ApplicationConstants;
import org.apache.hadoop.yarn.api.records.ApplicationAccessType;
import org.apache.hadoop.yarn.api.records.ContainerLaunchContext;

/**
 * The JVM of a container.
 *
 * @param limitsProcessors whether the program sees only the container's cores
 * @param options the user's own
 * @param classPath the user's extra entries, which may name variables, as {@code libraryPath} may
 */
public record ContainerJvm(
    LaunchPlan plan,
    ContainerSize size,
    boolean limitsProcessors,
    List<String> options,
    String classPath,
    String libraryPath,
    Map<String, String> variables) {
  /** A driver leaves this file when the application calls System.exit. */
  public static final String EXIT_NOTE = "__bulti_exit__";

  private static final String LOG_FOLDER = References.LOG_FOLDER;
  private static final String CLASS_DATA = LaunchPlan.RUNTIME + "/" + LaunchPlan.RUNTIME_CLASS_DATA;

  /** For a JVM that runs a little code once. */
  private static final List<String> LIGHT =
      List.of(
          "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-Xms64m", "-XX:-UseTransparentHugePages");

  public static ContainerJvm ofExecutor(
      LaunchPlan plan, Settings settings, String application, String executor) {
    String options =
        settings.get(YarnSettings.EXECUTOR_DEFAULT_JAVA_OPTIONS)
            + " "
            + settings.get(YarnSettings.EXECUTOR_JAVA_OPTIONS);
    return new ContainerJvm(
        plan,
        ContainerSize.ofExecutor(settings),
        settings.get(YarnSettings.EXECUTOR_LIMITS_PROCESSORS),
        JvmOptions.split(
            options.replace("{{APP_ID}}", application).replace("{{EXECUTOR_ID}}", executor)),
        settings.get(YarnSettings.EXECUTOR_CLASS_PATH),
        settings.get(YarnSettings.EXECUTOR_LIBRARY_PATH),
        settings.withPrefix(YarnSettings.EXECUTOR_VARIABLES));
  }

  /**
   * Refuses what no container could be given, and warns of options that its JVM would ignore.
   *
   * @param process who runs in it, such as "the executors"
   */
  public void check(String process) {
    ContainerVariables unused = new ContainerVariables(variables);
    IgnoredOptions.warn(process, JvmOptions.withVariables(options, variables));
  }

  /** The command that runs a main class with these arguments. */
  public String run(List<String> main) {
    return prologue() + "exec " + java(options, main);
  }

  /**
   * As {@link #run}, for a process that mostly waits. Options of the user's own replace the thrift.
   */
  public String runLightly(List<String> main) {
    List<String> all = new ArrayList<>(light(options));
    all.addAll(options);
    return prologue() + "exec " + java(all, main);
  }

  /**
   * As {@link #run}, and if the JVM leaves {@link #EXIT_NOTE}, runs {@code reporter} with the exit
   * status. The attempt thus ends only after the application's own shutdown hooks have run.
   */
  public String runAndReport(List<String> main, String reporter) {
    List<String> properties = options.stream().filter(option -> option.startsWith("-D")).toList();
    List<String> light = new ArrayList<>(light(properties));
    light.addAll(properties);
    // Bash echoes a command that a signal ends, which in full would fill the log's reported tail.
    return prologue()
        + "set -- "
        + java(options, main)
        + "; \"$@\"; status=$?; [[ -e "
        + EXIT_NOTE
        + " ]] || exit $status; exec "
        + java(light, List.of(reporter))
        + " $status";
  }

  private List<String> light(List<String> own) {
    boolean onlyProperties =
        JvmOptions.withVariables(own, variables).stream()
            .allMatch(option -> option.startsWith("-D"));
    return onlyProperties ? LIGHT : List.of();
  }

  private String prologue() {
    StringBuilder script = new StringBuilder();
    script.append("exec >\"$" + LOG_FOLDER + "/stdout\" 2>\"$" + LOG_FOLDER + "/stderr\"; ");
    // In the C locale a JVM can read no option and open no file that has a non-ASCII letter.
    script.append(
        "[[ $(locale charmap 2>/dev/null) =~ ^(ANSI_X3.4-1968|US-ASCII|)$ ]] && export LC_ALL=C.UTF-8; ");
    // Without a limit, glibc may reserve 512 MiB of address space for each of the node's cores.
    script.append("export MALLOC_ARENA_MAX=${MALLOC_ARENA_MAX:-4}; ");
    script.append(new ContainerVariables(variables).script());
    // Naming an archive that is not there would also turn the JDK's own off.
    script.append(
        "sharing=; [[ -f "
            + CLASS_DATA
            + " ]] && sharing=-XX:SharedArchiveFile="
            + CLASS_DATA
            + "; ");
    if (!libraryPath.isEmpty()) {
      script
          .append("export LD_LIBRARY_PATH=")
          .append(References.IN_PATHS.word(libraryPath))
          .append("${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}; ");
    }
    return script + NodeJava.script();
  }

  private String java(List<String> own, List<String> main) {
    List<String> words = new ArrayList<>(List.of(NodeJava.COMMAND, "$sharing"));
    words.add("\"-Djava.io.tmpdir=$PWD/tmp\"");
    words.add("\"-Dspark.yarn.app.container.log.dir=$" + LOG_FOLDER + "\"");
    List<String> chosen = new ArrayList<>();
    if (limitsProcessors) {
      chosen.add(ContainerOptions.processors(size.cores()));
    }
    chosen.addAll(own);
    ContainerOptions.defaults(
            size.heap(), size.cores(), JvmOptions.withVariables(chosen, variables))
        .forEach(option -> words.add(ShellQuoting.quoted(option)));
    chosen.forEach(option -> words.add(References.IN_OPTIONS.word(option)));
    words.add("-cp");
    words.add(wholeClassPath());
    main.forEach(word -> words.add(ShellQuoting.quoted(word)));
    return String.join(" ", words);
  }

  private String wholeClassPath() {
    List<String> entries = new ArrayList<>();
    if (plan.engineClassPath().isEmpty()) {
      entries.add("\"$(<" + LaunchPlan.RUNTIME + "/" + LaunchPlan.RUNTIME_CLASS_PATH + ")\"");
    }
    plan.engineClassPath().forEach(entry -> entries.add(ShellQuoting.quoted(entry)));
    if (!classPath.isEmpty()) {
      entries.add(References.IN_PATHS.word(classPath));
    }
    entries.add("\"$PWD\":" + LaunchPlan.CONFIGURATION);
    if (!plan.siteClassPath().isEmpty()) {
      entries.add(References.IN_PATHS.word(plan.siteClassPath()));
    }
    return String.join(":", entries);
  }

  /** Everything that a NodeManager needs to run {@code command}, one of this JVM's commands. */
  public ContainerLaunchContext context(
      String command, List<ContainerFile> files, Credentials credentials) throws IOException {
    Map<String, String> environment = new HashMap<>();
    if (!UserGroupInformation.isSecurityEnabled()) {
      environment.put("HADOOP_USER_NAME", ShellQuoting.forNodeManager(plan.user()));
    }
    environment.putAll(new ContainerVariables(variables).forContext());
    environment.put(LOG_FOLDER, ApplicationConstants.LOG_DIR_EXPANSION_VAR);
    return ContainerLaunchContext.newInstance(
        ContainerFile.resources(files),
        environment,
        List.of(ShellQuoting.forNodeManager(command)),
        null,
        ByteBuffer.wrap(DelegationTokens.bytes(credentials)),
        accessLists());
  }

  /** Who, beside the owner, may see the application's logs and who may kill it. */
  private Map<ApplicationAccessType, String> accessLists() {
    return Map.of(
        ApplicationAccessType.VIEW_APP,
        accessList("spark.ui.view.acls"),
        ApplicationAccessType.MODIFY_APP,
        accessList(YarnSettings.MODIFIERS.key()));
  }

  private String accessList(String key) {
    List<String> users = new ArrayList<>(List.of(plan.user()));
    List<String> groups = new ArrayList<>();
    for (String list : List.of(key, "spark.admin.acls")) {
      users.addAll(plan.settings().get(Setting.list(list)));
      groups.addAll(plan.settings().get(Setting.list(list + ".groups")));
    }
    return users.contains("*") || groups.contains("*")
        ? "*"
        : String.join(",", users) + " " + String.join(",", groups);
  }
}
