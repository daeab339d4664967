package bulti.executor.process;

import bulti.core.message.DriverPort;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Keeps tasks from reading the fields of a Scala {@code object} that extends {@code App}. Its body
 * runs in {@code main}, and so never on an executor, where the fields would silently be zero or
 * null. A field that is so on the driver too may be read.
 */
public final class AppFields {
  /** How the method begins into which scalac moves the object's body. */
  private static final String BODY = "delayedEndpoint$";

  private static final String SETTER = "_$eq";

  /** The field behind {@code args}, which {@code main} itself sets. */
  private static final String ARGUMENTS = "scala$App$$_args";

  /** By the object's class, a space and the field's name. */
  private static final Map<String, Boolean> SET_ON_DRIVER = new ConcurrentHashMap<>();

  private static volatile @Nullable DriverPort driver;

  private AppFields() {}

  static void compareWith(DriverPort port) {
    driver = port;
  }

  /** The class file with a call of {@link #check} before each such read; null if it has none. */
  static byte @Nullable [] guard(byte[] classFile) {
    if (!new String(classFile, StandardCharsets.ISO_8859_1).contains(BODY)) {
      return null;
    }
    ClassNode object = new ClassNode();
    new ClassReader(classFile).accept(object, 0);
    Set<String> fields = setByBodyAlone(object);
    fields.add(ARGUMENTS);
    for (MethodNode method : object.methods) {
      for (AbstractInsnNode instruction : method.instructions.toArray()) {
        if (instruction instanceof FieldInsnNode read
            && read.getOpcode() == Opcodes.GETSTATIC
            && read.owner.equals(object.name)
            && fields.contains(read.name)) {
          String field = object.name.replace('/', '.') + " " + read.name;
          String owner = Type.getInternalName(AppFields.class);
          method.instructions.insertBefore(read, new LdcInsnNode(field));
          method.instructions.insertBefore(
              read,
              new MethodInsnNode(Opcodes.INVOKESTATIC, owner, "check", "(Ljava/lang/String;)V"));
        }
      }
    }
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    object.accept(writer);
    return writer.toByteArray();
  }

  /** Called by guarded classes. It throws an error, which no {@code Try} swallows. */
  public static void check(String field) {
    Boolean set = SET_ON_DRIVER.get(field);
    if (set == null) {
      String[] names = field.split(" ", 2);
      set = Objects.requireNonNull(driver).hasSet(names[0], names[1]);
      SET_ON_DRIVER.put(field, set);
    }
    if (set) {
      String[] names = field.split("\\$ ", 2);
      throw new LinkageError(
          ("A task reads the field '%s' of the object %s, which extends App. Such a field is set"
                  + " only where main runs, and would be zero or null on an executor. Move the"
                  + " object's body into def main(args: Array[String]).")
              .formatted(names[1].equals(ARGUMENTS) ? "args" : names[1], names[0]));
    }
  }

  /** A variable that other code assigns too may be one that each executor fills for itself. */
  private static Set<String> setByBodyAlone(ClassNode object) {
    Set<String> byBody = new HashSet<>();
    Set<String> byOthers = new HashSet<>();
    for (MethodNode method : object.methods) {
      for (AbstractInsnNode instruction : method.instructions) {
        Set<String> fields = method.name.startsWith(BODY) ? byBody : byOthers;
        if (instruction instanceof FieldInsnNode write
            && write.getOpcode() == Opcodes.PUTSTATIC
            && write.owner.equals(object.name)
            && !method.name.endsWith(SETTER)) {
          fields.add(write.name);
        } else if (instruction instanceof MethodInsnNode call
            && call.owner.equals(object.name)
            && call.name.endsWith(SETTER)) {
          fields.add(call.name.substring(0, call.name.length() - SETTER.length()));
        }
      }
    }
    byBody.removeAll(byOthers);
    return byBody;
  }
}
