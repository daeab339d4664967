package bulti.core.reflect;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** The code of a class, which alone tells such things as how it defines equality. */
public record ClassFile(ClassNode node) {
  public static final String EQUALS = "equals(Ljava/lang/Object;)Z";
  public static final String HASH_CODE = "hashCode()I";

  /** Empty for a class that was made at run time, or for a newer Java than can be read. */
  public static Optional<ClassFile> of(Class<?> type) {
    String path = "/" + type.getName().replace('.', '/') + ".class";
    try (InputStream file = type.getResourceAsStream(path)) {
      if (file == null) {
        return Optional.empty();
      }
      ClassNode node = new ClassNode();
      new ClassReader(file).accept(node, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
      return Optional.of(new ClassFile(node));
    } catch (IllegalArgumentException tooNew) {
      return Optional.empty();
    } catch (IOException e) {
      throw new LinkageError("The class file of " + type.getName() + " cannot be read", e);
    }
  }

  /** The instructions of the method with this name and descriptor; none if the class lacks it. */
  public List<AbstractInsnNode> code(String signature) {
    List<AbstractInsnNode> code = new ArrayList<>();
    for (MethodNode method : node.methods) {
      if (signature.equals(method.name + method.desc)) {
        method.instructions.forEach(code::add);
      }
    }
    return code;
  }
}
