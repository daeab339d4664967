package bulti.appmaster.launch;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

/** Runs scripts written as a NodeManager writes them. */
class ShellQuotingTest {
  @Property(tries = 60, seed = "1")
  void variablesAndArgumentsArriveAsTyped(@ForAll("awkward") String text) throws Exception {
    assertThat(run(text, "printf '%s|%s' \"$NOTE\" " + ShellQuoting.quoted(text)))
        .isEqualTo(text + "|" + text);
  }

  @Test
  void pathsExpandVariablesAndNothingElse() throws Exception {
    assertThat(
            run(
                "/opt/a b",
                "printf %s "
                    + References.IN_PATHS.word("$NOTE/*:{{NOTE}}/x<CPS>${NOTE}:`id`:$(id)")))
        .isEqualTo("/opt/a b/*:/opt/a b/x:/opt/a b:`id`:$(id)");
  }

  @Provide
  Arbitrary<String> awkward() {
    return Arbitraries.of(
            "{{",
            "}}",
            "{",
            "}",
            "<LOG_DIR>",
            "<CPS>",
            "<ADD_OPENS>",
            "$HOME",
            "$(echo x)",
            "`echo x`",
            "\"",
            "'",
            "\\",
            "\n",
            " ",
            "*",
            "!",
            ";",
            "a",
            "é")
        .list()
        .ofMaxSize(12)
        .map(pieces -> String.join("", pieces));
  }

  private static String run(String variable, String command) throws Exception {
    String script =
        "export NOTE=\""
            + expand(ShellQuoting.forNodeManager(variable))
            + "\"\nexec /bin/bash -c \""
            + expand(ShellQuoting.forNodeManager(command))
            + "\"\n";
    Process shell = new ProcessBuilder("/bin/bash").redirectErrorStream(true).start();
    try (OutputStream in = shell.getOutputStream()) {
      in.write(script.getBytes(StandardCharsets.UTF_8));
    }
    return new String(shell.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
  }

  private static String expand(String text) {
    return text.replace("<LOG_DIR>", "/logs")
        .replace("<CPS>", ":")
        .replace("<ADD_OPENS>", "")
        .replace("{{", "$")
        .replace("}}", "");
  }
}
