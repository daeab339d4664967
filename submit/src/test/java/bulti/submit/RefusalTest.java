package bulti.submit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import bulti.submit.options.SubmitException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RefusalTest {
  @TempDir static Path folder;

  @BeforeAll
  static void writeJars() throws IOException {
    Jars.write(folder.resolve("app.jar"), "com.example.Gone");
    Jars.write(folder.resolve("plain.jar"), null);
    Files.writeString(folder.resolve("page.jar"), "<html>Not found</html>");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          255 | Name an application             | ''
          1   | no flag --mastre                | --mastre=yarn @/app.jar
          1   | --name needs a value            | --name
          1   | --verbose takes no value        | --verbose=true @/app.jar
          1   | --conf takes KEY=VALUE          | --conf spark.a @/app.jar
          1   | Name the application's jar      | --master local
          1   | gone.jar does not exist         | @/gone.jar
          1   | page.jar is no jar              | --class A @/page.jar
          1   | names no main class             | @/plain.jar
          1   | matches 3 jars                  | @/*.jar
          101 | com.example.Gone is in none     | @/app.jar
          1   | has no method public static     | --class java.lang.String @/app.jar
          1   | gone.py does not exist          | @/gone.py
          1   | not programs in R               | job.R
          1   | not on 'spark://host:7077'      | --master spark://host:7077 @/app.jar
          1   | --deploy-mode cluster for yarn- | --master yarn-cluster @/app.jar
          1   | cluster needs --master yarn     | --deploy-mode cluster @/app.jar
          1   | client or cluster, not 'batch'  | --deploy-mode batch @/app.jar
          1   | no Spark Connect                | --remote sc://host @/app.jar
          1   | --proxy-user or --principal     | --proxy-user a --principal b @/app.jar
          1   | memory cannot be 'lots'         | --executor-memory lots @/app.jar
          1   | a protection that Bulti lacks   | -c spark.io.encryption.enabled=true @/app.jar
          1   | gone.txt does not exist         | --files @/gone.txt @/app.jar
          1   | *.zip does not exist            | --archives @/*.zip @/app.jar
          1   | cannot share one alias          | --files @/*.jar#one @/app.jar
          1   | takes group:artifact:version    | --packages a:b @/app.jar
          """)
  void badInputIsRefusedInASentence(int exitCode, String sentence, String line) {
    List<String> words =
        line.isEmpty() ? List.of() : List.of(line.replace("@", folder.toString()).split(" "));
    SubmitException refusal =
        catchThrowableOfType(SubmitException.class, () -> Submit.run(words, Map.of()));
    assertThat(refusal).hasMessageContaining(sentence);
    assertThat(refusal.exitCode()).isEqualTo(exitCode);
  }
}
