package bulti.integration.shell;

import static org.assertj.core.api.Assertions.assertThat;

import bulti.integration.harness.Run;
import bulti.integration.harness.Submit;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScalaShellTest {
  /** Pasted whole, so its values share a wrapper with one that cannot be serialized. */
  private static final String FILE =
      """
      val numbers = sc.parallelize(1 to 4, 2)
      class Bomb extends Serializable {
        private def writeObject(out: java.io.ObjectOutputStream): Unit = println("> dragged along")
      }
      val bomb = new Bomb
      val lock = new Object
      var factor = 10
      """;

  private static final String SCRIPT =
      """
      def show(value: Any) = println("> " + value)
      case class Parity(even: Boolean, kind: Kind); sealed trait Kind; case object Whole extends Kind
      val sums = numbers.keyBy(n => Parity(n % 2 == 0, Whole)).reduceByKey(_ + _)
      show(sums.collectAsMap().get(Parity(true, Whole)))
      def scaled(n: Int) = {
        val product = n * factor


        product
      }
      for (next <- 2 to 3) { factor = next; show(numbers.map(scaled).collect().toList) }
      show(numbers.map { n => factor += n; factor }.collect().toList -> factor)
      val total = sc.longAccumulator; lazy val offset = 100 * factor
      numbers.collect { case n if n > 2 => total.add(n + offset) }.count(); show(total.value)
      object Job { var step = 1; val all = numbers.map(_ + step).sum(); def next(n: Int) = n + step }
      Job.step = 5
      show(Job.all -> numbers.map(Job.next).first())
      object Pool { val connection = new Object; def isOpen = connection != null }
      show(Pool.isOpen && numbers.map(_ => Pool.isOpen).first())
      val typedBomb = new Bomb
      object Lazy { var runs = 0; lazy val first = { runs += 1; runs }; lazy val link = new Object }
      show((Lazy.first, Lazy.link != null) -> numbers.map(_ => (Lazy.first, Lazy.link != null)).first())
      case class Rule(test: Int => Boolean); val (least, most, odd) = (2, 4, 1)
      val rules = sc.broadcast(List[Int => Boolean](_ >= least) :+ Rule(_ < most).test)
      val cases = sc.parallelize(Seq[PartialFunction[Int, Int]] { case n => n + odd }, 1)
      show(numbers.filter(n => rules.value.forall(_(n))).count() -> cases.map(_(1)).first())
      numbers.map(_ => lock.hashCode).count()
      show(sums.toDebugString.contains("<sums>:1") && numbers.toDebugString.contains("start.scala:1"))
      case class Sale(shop: String, cents: Int)
      Seq(Sale("east", 2)).toDS().map(sale => sale.copy(cents = sale.cents * factor)).createTempView("sales")
      show(sql("select * from sales").filter(col("cents") > 0).as[Sale].first())
      :reset
      case class Parity(word: String)
      println("> " + sc.parallelize(Seq("a", "a")).map(Parity).countByValue().toList)
      """;

  @TempDir Path folder;

  @Test
  void aScriptRunsTypedCodeOnYarnAndItsExitCodeTellsOfAFailure() throws Exception {
    ProcessBuilder command =
        Submit.onYarn("client")
            .conf("spark.task.maxFailures", 1)
            .flags(
                "--num-executors", 1, "-i", Files.writeString(folder.resolve("start.scala"), FILE))
            .command("spark-shell")
            .redirectInput(Files.writeString(folder.resolve("script"), SCRIPT).toFile());
    try (Run run = new Run(command, null)) {
      assertThat(run.exitCode()).as("%s", run).isEqualTo(1);
      assertThat(run.stdout().lines().filter(line -> line.startsWith("> ")))
          .as("%s", run)
          .containsExactly(
              "> Some(6)",
              "> List(2, 4, 6, 8)",
              "> List(3, 6, 9, 12)",
              "> (List(4, 6, 6, 10),3)",
              "> 607",
              "> (14.0,6)",
              "> true",
              "> ((1,true),(1,true))",
              "> (2,2)",
              "> true",
              "> Sale(east,6)",
              "> List((Parity(a),2))");
      assertThat(run.stdout())
          .contains("variable lock cannot be sent", "NotSerializableException")
          .doesNotContainPattern("at bulti.shell.*\nJob aborted");
    }
  }

  /** The {@code script} command gives the shell a terminal. */
  @Test
  void controlCEndsAJobOrALoopAndKeepsTheShell() throws Exception {
    ProcessBuilder command =
        Submit.plain()
            .env("TERM", "xterm")
            .env("SPARK_SUBMIT_OPTS", "-Duser.home=" + folder)
            .flags("--master", "local[1]")
            .command("spark-shell");
    // A build in the background ignores the signal, and so would all that it starts.
    String line =
        command.command().stream()
            .collect(
                Collectors.joining(
                    "' '", "stty cols 200 rows 50; exec env --default-signal=INT '", "'"));
    command.command("script", "--quiet", "--return", "--command", line, "/dev/null");
    try (Shell shell = new Shell(command, "scala> ", folder)) {
      shell.awaitPrompt();
      shell.enter("val one = sc.parallelize(Seq(1), 1)");
      shell.type("one.foreach { n => println(\"task \" + n); while (n > 0) {} }");
      shell.await("task 1");
      shell.pressControlC();
      shell.type(
          "Iterator.from(0).map(_.toLong).foreach(n => if (n == 9) println(\"round \" + n))");
      shell.await("round 9");
      shell.pressControlC();
      shell.pressControlCAtThePrompt();

      shell.type("one.count()");
      shell.await(" = 1");
      shell.awaitPrompt();
      assertThat(shell.exit(":quit")).isZero();
      assertThat(folder.resolve(".scala_history_jline3")).content().contains("one.count()");
    }
  }
}
