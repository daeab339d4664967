package bulti.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;

/** Compiles classes that are on no class path, as a user's are not. */
final class Snippets {
  private static final Pattern NAME = Pattern.compile("public class (\\w+)");

  private Snippets() {}

  static URLClassLoader compile(Path folder, String... sources) throws IOException {
    List<String> arguments =
        new ArrayList<>(List.of("-proc:none", "-nowarn", "-encoding", "UTF-8"));
    for (String source : sources) {
      String name = NAME.matcher(source).results().findFirst().orElseThrow().group(1);
      arguments.add(Files.writeString(folder.resolve(name + ".java"), source).toString());
    }
    ByteArrayOutputStream errors = new ByteArrayOutputStream();
    int status =
        ToolProvider.getSystemJavaCompiler()
            .run(null, null, errors, arguments.toArray(new String[0]));
    assertThat(status).as(errors.toString(StandardCharsets.UTF_8)).isZero();
    return new URLClassLoader(new URL[] {folder.toUri().toURL()});
  }
}
