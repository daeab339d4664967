package bulti.io.text;

import bulti.core.task.TaskScope;
import bulti.io.read.FileLoader;
import bulti.io.read.SplitReader;
import bulti.io.store.HadoopStore;
import bulti.io.unpack.FileContent;
import bulti.io.unpack.FileContent.Member;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Reads a file, or each file in an archive, as one string. */
public record WholeText(TextRules rules) implements FileLoader {
  @Override
  public SplitReader<Tuple2<String, Object>> load(HadoopStore store, String file, TaskScope scope) {
    FileContent content = rules.contentOf(store, file);
    return new SplitReader<>(file, scope) {

      @Override
      protected @Nullable Tuple2<String, Object> fetch() throws IOException {
        Member member = content.next();
        return member == null ? null : new Tuple2<>(member.name(), textOf(member));
      }

      @Override
      protected void release() throws IOException {
        content.close();
      }
    };
  }

  String textOf(Member member) throws IOException {
    TextDecoder decoder = new TextDecoder(member, rules);
    InputStream in = decoder.inCutCharset(member.bytes());
    byte[] bytes = in.readNBytes(rules.limit());
    if (in.read() >= 0) {
      throw rules.tooLong(member.name(), "(its whole content)");
    }
    int start = decoder.checkMark(bytes, bytes.length);
    return decoder.decode(bytes, start, bytes.length - start, start);
  }
}
