package bulti.operators;

import bulti.core.files.FileTrees;
import bulti.core.plan.PartitionFunction;
import bulti.core.task.TaskScope;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Sends each partition through a process, a line for each record, and reads the lines it prints.
 *
 * @param ownFolder whether each task runs the process in a new folder of links to the current one
 * @param bufferSize how many characters go to the process at a time
 */
public record Pipe(
    List<String> command,
    Map<String, String> environment,
    boolean ownFolder,
    int bufferSize,
    String charset)
    implements PartitionFunction {
  public Pipe {
    Arguments.require(!command.isEmpty(), "pipe needs a command", "none");
    Arguments.require(bufferSize > 0, "The buffer size must be positive", bufferSize);
    command = List.copyOf(command);
    environment = Map.copyOf(environment);
    charset = Charset.forName(charset).name();
  }

  @Override
  public Iterator<?> apply(int partition, Inputs inputs, TaskScope scope) throws IOException {
    ProcessBuilder builder = new ProcessBuilder(command);
    builder.redirectError(ProcessBuilder.Redirect.INHERIT).environment().putAll(environment);
    if (ownFolder) {
      builder.directory(linkedFolder(scope).toFile());
    }
    Iterator<?> records = inputs.open(0);
    PipedLines lines = new PipedLines(this, builder.start(), records, scope);
    scope.onCompletion(lines);
    return lines;
  }

  private static Path linkedFolder(TaskScope scope) throws IOException {
    Path folder = Files.createTempDirectory("bulti-pipe-");
    scope.onCompletion(() -> FileTrees.delete(folder));
    try (Stream<Path> entries = Files.list(Path.of("").toAbsolutePath())) {
      for (Path entry : entries.toList()) {
        Files.createSymbolicLink(folder.resolve(entry.getFileName()), entry);
      }
    }
    return folder;
  }
}
