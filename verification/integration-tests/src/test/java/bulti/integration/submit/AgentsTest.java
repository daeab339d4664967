package bulti.integration.submit;

import static org.assertj.core.api.Assertions.assertThat;

import bulti.integration.harness.CountingAgent;
import bulti.integration.harness.OtherJava;
import bulti.integration.harness.Run;
import bulti.integration.harness.Submit;
import com.sun.tools.attach.VirtualMachine;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import jdk.jfr.Recording;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import scala.Tuple2;

/** Agents and the flight recorder make the JVM read the class file of each archived class. */
class AgentsTest {
  @TempDir Path folder;

  /** Attaches the agent in its argument, if any, and then loads all that is archived. */
  public static final class Watched {
    public static void main(String[] arguments) throws Exception {
      for (String agent : arguments) {
        VirtualMachine.attach(Long.toString(ProcessHandle.current().pid())).loadAgent(agent);
        new Recording().start();
      }
      try (JavaSparkContext context = new JavaSparkContext(new SparkConf())) {
        System.out.println(
            context
                .parallelize(List.of(1, 2, 3), 2)
                .mapToPair(n -> new Tuple2<>("sum", n))
                .reduceByKey(Integer::sum)
                .collect());
      }
      for (String line :
          Files.readAllLines(Path.of(System.getProperty("bulti.cache"), "classes"))) {
        try {
          Class.forName(
              line.split(" ")[0].replace('/', '.'), false, ClassLoader.getSystemClassLoader());
        } catch (ClassNotFoundException | LinkageError notArchived) {
          // The list has comments and directives too.
        }
      }
      System.out.println("shared " + System.getProperty("java.vm.info").contains("sharing"));
      System.out.println("watched " + (Integer.getInteger(CountingAgent.COUNT) > 1000));
    }
  }

  @Test
  void anAgentAndARecordingWorkFromTheStart() throws Exception {
    fromTheStart(Submit.plain());
  }

  @Test
  void anAgentAndARecordingCanBeAttachedLater() throws Exception {
    attachedLater(Submit.plain());
  }

  @Test
  @Tag("slow")
  void bothWorkOnJava25() throws Exception {
    String home = OtherJava.home(25).toString();
    fromTheStart(Submit.plain().env("JAVA_HOME", home));
    attachedLater(Submit.plain().env("JAVA_HOME", home));
  }

  private void fromTheStart(Submit submit) throws Exception {
    Path recording = folder.resolve("run.jfr");
    Path options =
        Files.writeString(
            folder.resolve("options"), "-XX:StartFlightRecording=filename=" + recording);
    Run run =
        submit
            .env("JAVA_TOOL_OPTIONS", "-javaagent:" + CountingAgent.jarIn(folder))
            .flags("--driver-java-options", "@" + options + " -XX:+UseG1GCC")
            .run(Watched.class);
    assertWatched(run);
    assertThat(recording).isNotEmptyFile();
    assertThat(run.stderr().lines().filter(line -> line.startsWith("Warning: ")))
        .singleElement()
        .asString()
        .contains("-XX:+UseG1GCC", "is ignored");
  }

  private void attachedLater(Submit submit) throws Exception {
    assertWatched(
        submit
            .flags("--driver-java-options", "-Djdk.attach.allowAttachSelf=true")
            .run(Watched.class, CountingAgent.jarIn(folder)));
  }

  private static void assertWatched(Run run) throws Exception {
    assertThat(run.succeeded().stdout()).isEqualTo("[(sum,6)]\nshared true\nwatched true\n");
  }
}
