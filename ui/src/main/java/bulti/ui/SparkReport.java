package bulti.ui;

import bulti.core.settings.Settings;
import bulti.driver.status.ApplicationStatus;
import bulti.ui.finding.Findings;
import bulti.ui.history.EventReader;
import bulti.ui.history.LogFiles;
import bulti.ui.page.Site;
import bulti.ui.page.View;
import bulti.ui.text.Words;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStreamWriter;
import java.io.PrintStream;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;

/** The command {@code spark-report}: an event log as one HTML file. */
public final class SparkReport {
  private static final String USAGE =
      """
      Usage: spark-report LOG [OUTPUT]
      Turns an event log, a path or a URI such as hdfs:/logs/NAME, into one HTML file.
      OUTPUT must not exist. It is the log's name with .html, in this folder, unless given.""";

  private SparkReport() {}

  public static void main(String[] arguments) {
    System.exit(run(List.of(arguments), System.out, System.err));
  }

  /** Returns the exit code. */
  static int run(List<String> arguments, PrintStream out, PrintStream errors) {
    if (arguments.equals(List.of("--help")) || arguments.equals(List.of("-h"))) {
      out.println(USAGE);
      return 0;
    }
    if (arguments.isEmpty()
        || arguments.size() > 2
        || arguments.stream().anyMatch(word -> word.startsWith("-"))) {
      errors.println(USAGE);
      return 1;
    }
    String log = arguments.get(0);
    String name = log.substring(log.lastIndexOf('/') + 1).replace(".inprogress", "");
    Path output = Path.of(arguments.size() == 2 ? arguments.get(1) : name + ".html");
    try {
      write(read(log, errors), output);
      out.println(output);
      return 0;
    } catch (FileAlreadyExistsException e) {
      errors.println(
          "Error: " + output + " exists. Remove it, or name another file after the log.");
    } catch (NoSuchFileException e) {
      errors.println(
          "Error: " + e.getFile() + " cannot be opened: there is no such file or folder.");
    } catch (IOException | IllegalArgumentException e) {
      errors.println(
          "Error: "
              + log
              + " cannot be made a report: "
              + Words.harmless(String.valueOf(e.getMessage())));
    }
    return 1;
  }

  private static View read(String log, PrintStream errors) throws IOException {
    ApplicationStatus status = new ApplicationStatus(Settings.DEFAULTS, null);
    View view = new View(status, Findings.of(status), null, false, Map.of());
    try (InputStream in = LogFiles.read(log)) {
      long skipped = new EventReader(status::on).replay(in);
      if (status.start().id().isEmpty()) {
        throw new IOException(
            "it is not a plain, uncompressed event log in which an application starts.");
      }
      if (skipped > 0) {
        errors.println("Passed over " + Words.count(skipped, "damaged or unfinished line") + ".");
      }
    }
    return view;
  }

  private static void write(View view, Path output) throws IOException {
    // A stream's writer replaces what cannot be encoded, such as half a surrogate pair in a name.
    try (Writer out =
        new OutputStreamWriter(
            Files.newOutputStream(output, StandardOpenOption.CREATE_NEW), StandardCharsets.UTF_8)) {
      new Site(view).writeReport(out);
    }
  }
}
