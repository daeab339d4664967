package bulti.core.codec;

import static org.assertj.core.api.Assertions.assertThat;

import bulti.core.bytes.ByteInput;
import bulti.core.bytes.ByteOutput;
import bulti.core.bytes.Codec;
import bulti.core.settings.Settings;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;

/** Two processes' codecs, which share nothing but the class table. */
final class Journey {
  static final Settings KRYO = Settings.DEFAULTS.with("spark.serializer", CodecSettings.KRYO);
  static final ClassLoader LOADER = Journey.class.getClassLoader();

  final Codec sender;
  final Codec receiver;

  Journey(Settings settings) {
    this(settings, LOADER);
  }

  Journey(Settings settings, ClassLoader receiversLoader) {
    ClassTable table = new MemoryClassTable();
    sender = new Codecs(settings, LOADER, table).newCodec();
    receiver = new Codecs(settings, receiversLoader, table).newCodec();
  }

  byte[] bytes(Object record) {
    ByteOutput out = new ByteOutput(0);
    sender.write(record, out);
    return out.toArray();
  }

  @SuppressWarnings("unchecked")
  <T> T send(T record) {
    ByteInput in = new ByteInput(bytes(record));
    Object arrived = receiver.read(in);
    assertThat(in.remaining()).isZero();
    return (T) arrived;
  }

  boolean isFast(Object record) {
    return bytes(record)[0] != Tags.GENERAL;
  }

  static Object byJava(Object record) throws IOException, ClassNotFoundException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(record);
    }
    return new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
  }
}
