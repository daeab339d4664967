package bulti.python;

import bulti.core.function.Unary;
import bulti.core.plan.Operator;
import bulti.core.plan.PlanNode;
import bulti.core.plan.Source;
import bulti.io.FileHandle;
import bulti.io.HadoopSetup;
import bulti.io.Sources;
import bulti.io.text.EncodedLines;
import bulti.io.text.TextSource;
import bulti.operators.ApiCall;
import bulti.operators.Saves;
import bulti.python.wire.PlainPickles;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Reads and writes the files that need no conversion of Hadoop's classes. */
public final class FileRequests implements RequestTable {
  @Override
  public String name() {
    return "file";
  }

  @Override
  public @Nullable Object answer(Request request) throws ClassNotFoundException {
    ApiCall call = request.call();
    switch (request.operation()) {
      case "saveText" -> {
        PlanNode frames = request.program().over(call, request.datasets());
        PlanNode lines = call.perRecord(frames, Operator.Step.MAP, Conversion.LINES);
        Saves.text(call, lines, request.text(), optionalClass(request));
        return null;
      }
      case "savePickles" -> {
        Saves.objectFile(call, request.program().over(call, request.datasets()), request.text());
        return null;
      }
      default -> {
        return request.keep(read(request, call, request.text()));
      }
    }
  }

  /** The class that the next argument names, if it is not None. */
  static @Nullable Class<?> optionalClass(Request request) throws ClassNotFoundException {
    String name = request.optionalText();
    try {
      return name == null
          ? null
          : Class.forName(name, true, request.context().engine().broadcastManager().loader());
    } catch (ClassNotFoundException e) {
      throw new ClassNotFoundException("There is no class " + name + ". Add its jar with --jars.");
    }
  }

  private static PlanNode read(Request request, ApiCall call, String paths) {
    HadoopSetup hadoop = request.context().running().hadoop();
    return switch (request.operation()) {
      case "text" -> {
        TextSource lines = (TextSource) Sources.text(hadoop, paths, request.integer());
        boolean raw = request.flag();
        yield call.read(new TextFrames(raw ? lines.asLatin1() : lines, raw, lines.hasDelimiter()));
      }
      case "pickles" -> call.read(Sources.objectFile(hadoop, paths, request.integer()));
      case "wholeText" ->
          converted(
              call, Sources.wholeTextFiles(hadoop, paths, request.integer()), Conversion.PAIR);
      case "binary" ->
          converted(
              call,
              Sources.binaryFiles(hadoop, paths, request.integer(), FileRequests::content),
              Conversion.PAIR);
      case "records" ->
          converted(
              call, Sources.binaryRecords(hadoop, paths, request.integer()), Conversion.RECORD);
      default -> throw request.unknown();
    };
  }

  private static PlanNode converted(ApiCall call, Source source, Conversion conversion) {
    return call.perRecord(call.read(source), Operator.Step.MAP, conversion);
  }

  private enum Conversion implements Unary<Object, Object> {
    /** From a frame of lines to what the text sink writes. */
    LINES,
    /** From a file's path and content to a frame. */
    PAIR,
    /** From a fixed-length record to a frame. */
    RECORD;

    @Override
    public Object call(Object record) {
      return switch (this) {
        case LINES -> new EncodedLines((byte[]) record);
        case RECORD -> PlainPickles.of(List.of(record));
        case PAIR -> {
          Tuple2<?, ?> pair = (Tuple2<?, ?>) record;
          yield PlainPickles.of(Collections.singletonList(new Object[] {pair._1(), pair._2()}));
        }
      };
    }
  }

  private static byte[] content(FileHandle file) throws IOException {
    try (InputStream in = file.open()) {
      return in.readAllBytes();
    }
  }
}
