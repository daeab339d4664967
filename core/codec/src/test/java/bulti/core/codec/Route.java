package bulti.core.codec;

import bulti.core.settings.Settings;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import scala.Tuple2;

/** Every way in which a record can be serialized. */
enum Route {
  JAVA_FORMS,
  JAVA_STREAM,
  JAVA_CHECKPOINT,
  KRYO_FORMS,
  KRYO_ITSELF,
  KRYO_CHECKPOINT;

  private static final Journey JAVA = new Journey(Settings.DEFAULTS);
  private static final Journey KRYO = new Journey(Journey.KRYO);

  /** No form can write either of these, so each takes its whole record along. */
  static final Object NEEDS_A_STREAM =
      Proxy.newProxyInstance(
          Journey.LOADER,
          new Class<?>[] {Runnable.class},
          (InvocationHandler & Serializable) (proxy, method, arguments) -> null);

  static final Object NEEDS_KRYO =
      Stream.generate(KryoTest.Doubling::new).limit(KryoParts.MOST + 1).toList();

  static List<Route> withKryo() {
    return List.of(KRYO_FORMS, KRYO_ITSELF, KRYO_CHECKPOINT);
  }

  @SuppressWarnings("unchecked")
  <T> T send(T record) {
    return switch (this) {
      case JAVA_FORMS -> JAVA.send(record);
      case JAVA_STREAM -> JAVA.send(new Tuple2<>(record, NEEDS_A_STREAM))._1();
      case KRYO_FORMS -> KRYO.send(record);
      case KRYO_ITSELF -> KRYO.send(new Tuple2<>(record, NEEDS_KRYO))._1();
      case JAVA_CHECKPOINT, KRYO_CHECKPOINT -> {
        try {
          byte[] bytes = checkpoint(Arrays.asList(record, record));
          Iterator<?> records =
              new PortableStreams(Settings.DEFAULTS, Journey.LOADER)
                  .read(new ByteArrayInputStream(bytes));
          records.next();
          yield (T) records.next();
        } catch (IOException e) {
          throw new UncheckedIOException(e);
        }
      }
    };
  }

  byte[] checkpoint(List<?> records) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    Settings settings = withKryo().contains(this) ? Journey.KRYO : Settings.DEFAULTS;
    PortableStreams.Writer writer = new PortableStreams(settings, Journey.LOADER).newWriter(bytes);
    for (Object record : records) {
      writer.write(record);
    }
    writer.finish();
    return bytes.toByteArray();
  }
}
