package bulti.appmaster.launch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.charset.StandardCharsets;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ContainerVariablesTest {
  @Test
  void theFoldersAndAVariablesOwnNameExpandAndNothingElse() throws Exception {
    assertThat(
            valueOf(
                "NOTE",
                Map.of(
                    "NOTE",
                    "$NOTE $PWD ${PWD} {{PWD}} <LOG_DIR> $PWDS $HOME {{HOME}} `id` ' <CPS>")))
        .isEqualTo("old / / / /logs $PWDS $HOME {{HOME}} `id` ' <CPS>");
  }

  @Test
  void aSearchPathSeesTheNodesVariablesAndTheUsersOwn() throws Exception {
    assertThat(
            valueOf(
                "PATH",
                Map.of("PATH", "$TOOL_HOME/bin<CPS>$PATH:$(id)", "TOOL_HOME", "{{HOME}}/tool")))
        .isEqualTo("/home/tool/bin:/bin:$(id)");
  }

  @Test
  void theNodeManagerSeesPlainVariablesButNoSearchPath() {
    Map<String, String> variables = Map.of("YARN_CONTAINER_RUNTIME_TYPE", "docker", "PATH", "/x");
    assertThat(new ContainerVariables(variables).forContext())
        .isEqualTo(Map.of("YARN_CONTAINER_RUNTIME_TYPE", "docker"));
  }

  @Test
  void aNameThatIsNoVariablesIsRefused() {
    assertThatThrownBy(() -> new ContainerVariables(Map.of("A;B_PATH", "")))
        .hasMessageContaining("cannot name a variable");
  }

  private static String valueOf(String name, Map<String, String> variables) throws Exception {
    String script = "cd /; " + new ContainerVariables(variables).script();
    ProcessBuilder builder =
        new ProcessBuilder("/bin/bash", "-c", script + "printf %s \"$" + name + "\"");
    builder
        .environment()
        .putAll(
            Map.of("NOTE", "old", "HOME", "/home", "PATH", "/bin", References.LOG_FOLDER, "/logs"));
    return new String(builder.start().getInputStream().readAllBytes(), StandardCharsets.UTF_8);
  }
}
