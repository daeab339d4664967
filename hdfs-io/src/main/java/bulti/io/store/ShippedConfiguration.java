package bulti.io.store;

import bulti.io.compress.AbsentCodecs;
import bulti.io.compress.StrictCodecs;
import com.google.common.collect.Iterables;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * A Hadoop configuration as it was at one moment. It travels with every value in it, compressed, so
 * that the receiver parses no XML and needs no configuration files.
 */
public final class ShippedConfiguration implements Serializable {
  private static final long serialVersionUID = 1;

  private final byte[] packed;
  private transient @Nullable ClassLoader loader;
  private transient @Nullable Configuration unpacked;

  public ShippedConfiguration(Configuration original) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (DataOutputStream out =
        new DataOutputStream(new BufferedOutputStream(new DeflaterOutputStream(bytes)))) {
      for (Map.Entry<String, String> entry :
          Iterables.concat(original, AbsentCodecs.endings(original).entrySet())) {
        out.writeBoolean(true);
        write(entry.getKey(), out);
        write(entry.getValue(), out);
      }
      out.writeBoolean(false);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    packed = bytes.toByteArray();
    loader = Thread.currentThread().getContextClassLoader();
  }

  /** The configuration, which threads share: copy it before changing it. */
  public synchronized Configuration get() {
    if (unpacked == null) {
      unpacked = unpack();
    }
    return unpacked;
  }

  private Configuration unpack() {
    Configuration configuration = new Configuration(false);
    if (loader != null) {
      configuration.setClassLoader(loader);
    }
    InputStream inflated = new InflaterInputStream(new ByteArrayInputStream(packed));
    try (DataInputStream in = new DataInputStream(new BufferedInputStream(inflated))) {
      while (in.readBoolean()) {
        configuration.set(read(in), read(in));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    // These name Bulti's classes, so they stay out of the configuration that users may pass on.
    ForklessFileSystem.install(configuration);
    AbsentCodecs.setAside(configuration);
    StrictCodecs.install(configuration);
    return configuration;
  }

  private static void write(String text, DataOutputStream out) throws IOException {
    byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
    out.writeInt(bytes.length);
    out.write(bytes);
  }

  private static String read(DataInputStream in) throws IOException {
    return new String(in.readNBytes(in.readInt()), StandardCharsets.UTF_8);
  }
}
