package bulti.core.loading;

import bulti.core.module.MissingFeatures;
import bulti.core.module.MissingFeatures.Lack;
import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Rewords the JVM's errors for classes and members that Spark has and Bulti lacks. */
public final class LinkageErrors {
  /** The JVM words a method as {@code 'result owner.name(parameters)'}. */
  private static final Pattern METHOD = Pattern.compile("([\\w.$]+)\\.([\\w$<>]+)(\\(.*\\))");

  private static final Pattern CLASS = Pattern.compile("[\\w$]+(?:\\.[\\w$]+)+");

  private LinkageErrors() {}

  /** The same failure with a sentence for a message, if a missing part of Spark caused it. */
  public static Throwable explain(Throwable failure, ClassLoader loader) {
    LinkageError explained = failure instanceof LinkageError error ? reword(error, loader) : null;
    if (explained == null) {
      return failure;
    }
    explained.setStackTrace(failure.getStackTrace());
    return explained;
  }

  private static @Nullable LinkageError reword(LinkageError error, ClassLoader loader) {
    String subject = MissingFeatures.className(Objects.toString(error.getMessage(), ""));
    if (error instanceof NoClassDefFoundError) {
      Lack lack = subject.indexOf(' ') < 0 ? MissingFeatures.ofClass(subject) : null;
      return lack == null ? null : new NoClassDefFoundError(lack.sentence(subject));
    }
    Matcher method = METHOD.matcher(subject);
    if (error instanceof NoSuchMethodError && method.find()) {
      Lack lack = MissingFeatures.ofMethod(method.group(1), method.group(2));
      if (lack != null) {
        return new NoSuchMethodError(lack.sentence(method.group()));
      }
    }
    if (error instanceof NoSuchFieldError) {
      return rewordField(error, loader);
    }
    for (Matcher name = CLASS.matcher(subject); name.find(); ) {
      for (String type : new String[] {name.group(), name.group().replaceFirst("\\.[^.]*$", "")}) {
        String sentence = StandIns.sentenceFor(type);
        if (sentence != null) {
          return new NoClassDefFoundError(sentence);
        }
      }
    }
    return null;
  }

  /** Java 17 gives only the field's name, so its class is looked up in the method that asked. */
  private static @Nullable LinkageError rewordField(LinkageError error, ClassLoader loader) {
    StackTraceElement[] frames = error.getStackTrace();
    String name = String.valueOf(error.getMessage()).replaceFirst(".* ([\\w$]+)'$", "$1");
    ClassNode user = frames.length == 0 ? new ClassNode() : read(frames[0].getClassName(), loader);
    for (MethodNode method : user.methods) {
      for (AbstractInsnNode step : method.instructions) {
        if (step instanceof FieldInsnNode field
            && field.name.equals(name)
            && method.name.equals(frames[0].getMethodName())) {
          String owner = MissingFeatures.className(field.owner);
          Lack lack = MissingFeatures.ofMember(owner);
          if (lack != null) {
            return new NoSuchFieldError(lack.sentence(owner + "." + name));
          }
        }
      }
    }
    return null;
  }

  private static ClassNode read(String className, ClassLoader loader) {
    ClassNode node = new ClassNode();
    try (InputStream in = loader.getResourceAsStream(className.replace('.', '/') + ".class")) {
      if (in != null) {
        new ClassReader(in).accept(node, ClassReader.SKIP_DEBUG);
      }
      return node;
    } catch (IOException | IllegalArgumentException unreadable) {
      return new ClassNode();
    }
  }
}
