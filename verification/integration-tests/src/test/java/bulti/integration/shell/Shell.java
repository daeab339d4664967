package bulti.integration.shell;

import static org.assertj.core.api.Assertions.assertThat;

import bulti.integration.harness.Await;
import bulti.integration.harness.Submit;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** A running shell, typed into line by line. */
final class Shell implements AutoCloseable {
  private static final int CONTROL_C = 3;

  private final String prompt;
  private final Process process;
  private final Path transcript;
  private int seen;

  /** The Java shell. */
  Shell(Submit submit, Path folder) throws IOException {
    this(
        submit
            .env("SPARK_SUBMIT_OPTS", "-Djava.util.prefs.userRoot=" + folder)
            .command("spark-jshell"),
        "jshell> ",
        folder);
  }

  Shell(ProcessBuilder command, String prompt, Path folder) throws IOException {
    this.prompt = prompt;
    transcript = folder.resolve("transcript");
    process =
        command
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(transcript.toFile())
            .start();
  }

  void awaitPrompt() throws Exception {
    await(prompt);
  }

  /** Types a line, and returns what the shell printed before its next prompt. */
  String enter(String line) throws Exception {
    type(line);
    return await(prompt);
  }

  void type(String line) throws IOException {
    process.getOutputStream().write((line + "\n").getBytes(StandardCharsets.UTF_8));
    process.getOutputStream().flush();
  }

  void pressControlC() throws Exception {
    sendControlC();
    await("Cancelled");
    await(prompt);
  }

  void pressControlCAtThePrompt() throws Exception {
    sendControlC();
    await(prompt);
  }

  /** Waits for some text, and returns the output before it. */
  String await(String text) throws Exception {
    try {
      Await.until("it prints " + text, () -> unseen().contains(text) || !process.isAlive());
    } catch (AssertionError e) {
      throw new AssertionError("The shell printed only:\n" + unseen(), e);
    }
    String output = unseen();
    assertThat(output).contains(text);
    seen += output.indexOf(text) + text.length();
    return output.substring(0, output.indexOf(text));
  }

  int exit(String command) throws Exception {
    type(command);
    Await.until("the shell ends", () -> !process.isAlive());
    return process.exitValue();
  }

  @Override
  public void close() {
    process.destroy();
    process.onExit().join();
  }

  private void sendControlC() throws IOException {
    process.getOutputStream().write(CONTROL_C);
    process.getOutputStream().flush();
  }

  private String unseen() throws IOException {
    return new String(Files.readAllBytes(transcript), StandardCharsets.UTF_8).substring(seen);
  }
}
