package bulti.integration.shell;

import static org.assertj.core.api.Assertions.assertThat;

import bulti.integration.harness.Run;
import bulti.integration.harness.Submit;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JavaShellTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"local", "yarn"})
  void typedCodeRunsOnExecutors(String master) throws Exception {
    Submit submit =
        master.equals("yarn")
            ? Submit.onYarn("client")
            : Submit.plain().flags("--master", "local[2]");
    try (Shell shell = new Shell(submit, folder)) {
      shell.awaitPrompt();
      shell.enter("var numbers = sc.parallelize(List.of(1, 2, 3, 4), 2)");

      recordsAreShuffleKeys(shell);
      variablesAreReadAsTheyAreWhenTheJobStarts(shell);
      misusedVariablesAreNamed(shell);
      callSitesNameTheirSnippets(shell);
      redefinedCodeReplacesTheOld(shell);
      assertThat(shell.exit("/exit 3")).isEqualTo(3);
    }
  }

  private static void recordsAreShuffleKeys(Shell shell) throws Exception {
    shell.enter("record Parity(boolean even) implements Serializable {}");
    assertThat(
            shell.enter(
                "numbers.keyBy(n -> new Parity(n % 2 == 0)).reduceByKey(Integer::sum).collectAsMap()"
                    + ".get(new Parity(true))"))
        .contains("==> 6");
  }

  private static void variablesAreReadAsTheyAreWhenTheJobStarts(Shell shell) throws Exception {
    shell.enter("long factor = 10");
    shell.enter("long scaled(int n) { return n * factor; }");
    shell.enter("Function<Integer, Long> scale = n -> scaled(n)");
    assertThat(shell.enter("numbers.map(n -> scale.call(n)).collect()"))
        .contains("[10, 20, 30, 40]");
    assertThat(
            shell.enter(
                "for (factor = 2; factor < 4; factor++) System.out.print(numbers.map(scale).collect())"))
        .contains("[2, 4, 6, 8][3, 6, 9, 12]");

    shell.enter("var total = sc.sc().longAccumulator(); var offset = sc.broadcast(100)");
    assertThat(shell.enter("numbers.foreach(n -> total.add(n + offset.value())); total.value()"))
        .contains("==> 410");
  }

  private static void misusedVariablesAreNamed(Shell shell) throws Exception {
    assertThat(shell.enter("numbers.foreach(n -> factor += n)"))
        .contains("cannot assign to the shell's variable factor");
    shell.enter("Object lock = new Object()");
    assertThat(shell.enter("numbers.map(n -> lock.hashCode()).count()"))
        .contains("variable lock cannot be sent", "NotSerializableException");
  }

  private static void callSitesNameTheirSnippets(Shell shell) throws Exception {
    shell.enter("JavaRDD<Integer> doubled() { return numbers.map(n -> 2 * n); }");
    shell.enter("class Sieve { JavaRDD<Integer> odd() { return doubled().filter(n -> n > 2); } }");
    assertThat(shell.enter("System.out.println(new Sieve().odd().map(n -> n).toDebugString())"))
        .contains("<numbers>:", "<doubled>:", "<Sieve>:", "<statement ");

    shell.enter("import java.text.*");
    shell.enter("noSuchMethod()");
    String printed = shell.enter("System.out.println(numbers.filter(n -> n > 77).toDebugString())");
    String number = printed.replaceFirst("(?s).*<statement (\\d+)>.*", "$1");
    assertThat(shell.enter("/list " + number)).contains("n > 77");
  }

  private static void redefinedCodeReplacesTheOld(Shell shell) throws Exception {
    shell.enter("long scaled(int n) { return -n; }");
    shell.enter("record Parity(int rest) implements Serializable {}");
    assertThat(shell.enter("numbers.map(n -> new Parity((int) scaled(n))).first()"))
        .contains("Parity[rest=-1]");

    shell.enter("/reset");
    shell.enter("var words = sc.parallelize(List.of(\"a\", \"b\"), 2)");
    shell.enter("record Parity(String word) implements Serializable {}");
    assertThat(shell.enter("words.map(word -> new Parity(word)).collect()"))
        .contains("[Parity[word=a], Parity[word=b]]");
  }

  @Test
  void controlCEndsAJobOrALoopAndKeepsTheShell() throws Exception {
    Files.writeString(folder.resolve("start.jsh"), "var one = sc.parallelize(List.of(1), 1)\n");
    try (Shell shell =
        new Shell(Submit.plain().flags("--master", "local[1]", "-i", "start.jsh"), folder)) {
      shell.awaitPrompt();
      shell.type(
          "one.foreach(n -> { System.out.println(\"task \" + n); Thread.sleep(1_000_000); })");
      shell.await("task 1");
      shell.pressControlC();
      shell.type("one.foreach(n -> { System.out.println(\"loop \" + n); while (n > 0) {} })");
      shell.await("loop 1");
      shell.pressControlC();
      shell.type(
          "for (long round = 0; ; round++) if (round == 9) System.out.println(\"round \" + round)");
      shell.await("round 9");
      shell.pressControlC();

      assertThat(shell.enter("one.count() + spark.range(2).count()")).contains("==> 3");
    }
  }

  @Test
  void withoutTheJdksCompilerTheShellSaysSo() throws Exception {
    ProcessBuilder command =
        Submit.plain()
            .flags(
                "--driver-java-options", "--limit-modules=java.se,jdk.unsupported,jdk.management")
            .command("spark-jshell");
    try (Run run = new Run(command, null)) {
      assertThat(run.exitCode()).isEqualTo(1);
      assertThat(run.stderr()).contains("needs a JDK");
    }
  }

  @Test
  void clusterModeIsRefused() throws Exception {
    try (Run run = new Run(Submit.onYarn("cluster").command("spark-jshell"), null)) {
      assertThat(run.exitCode()).isEqualTo(1);
      assertThat(run.stderr()).contains("--deploy-mode client");
    }
  }
}
