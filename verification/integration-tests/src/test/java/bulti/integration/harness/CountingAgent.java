package bulti.integration.harness;

import java.io.IOException;
import java.io.InputStream;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.ProtectionDomain;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.zip.ZipEntry;

/** A Java agent that is shown each class that loads, as a profiler is. */
public final class CountingAgent implements ClassFileTransformer {
  /** The system property in which it counts them. */
  public static final String COUNT = "agent.classes";

  private int count;

  public static void premain(String arguments, Instrumentation instrumentation) {
    instrumentation.addTransformer(new CountingAgent(), true);
  }

  public static void agentmain(String arguments, Instrumentation instrumentation) {
    premain(arguments, instrumentation);
  }

  @Override
  public byte[] transform(
      ClassLoader loader, String name, Class<?> redefined, ProtectionDomain domain, byte[] bytes) {
    System.setProperty(COUNT, Integer.toString(++count));
    return null;
  }

  /** Writes {@code agent.jar} into the folder. */
  public static Path jarIn(Path folder) throws IOException {
    String name = CountingAgent.class.getName();
    Manifest manifest = new Manifest();
    Attributes attributes = manifest.getMainAttributes();
    attributes.put(Attributes.Name.MANIFEST_VERSION, "1.0");
    attributes.putValue("Premain-Class", name);
    attributes.putValue("Agent-Class", name);
    attributes.putValue("Can-Retransform-Classes", "true");
    String file = name.replace('.', '/') + ".class";
    Path jar = folder.resolve("agent.jar");
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar), manifest);
        InputStream in = CountingAgent.class.getResourceAsStream("/" + file)) {
      out.putNextEntry(new ZipEntry(file));
      in.transferTo(out);
    }
    return jar;
  }
}
