package bulti.shell;

import bulti.shell.SnippetClass.Member;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * The bit that says of a {@code lazy val} that it has been computed, and the field that holds it.
 */
record LazyFlag(Member field, long bit) {
  /** Null if the variable is not lazy. */
  static @Nullable LazyFlag of(SnippetClass owner, Member variable) {
    ClassNode type = new ClassNode();
    new ClassReader(owner.bytes()).accept(type, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
    Member write = Member.method(owner.name(), ScalaSnippets.WRITE + variable.name());
    for (MethodNode method : type.methods) {
      if (method.name.endsWith("$lzycompute")
          && Objects.requireNonNull(owner.uses().get(method.name)).contains(write)) {
        return testedBy(method, owner);
      }
    }
    return null;
  }

  /** A value of such a field, less these bits. */
  static Object without(Object flags, long bits) {
    if (flags instanceof Byte few) {
      return (byte) (few & ~bits);
    } else if (flags instanceof Integer more) {
      return (int) (more & ~bits);
    } else if (flags instanceof Long most) {
      return most & ~bits;
    }
    return false;
  }

  /** The method begins by reading the field, and masks it unless it is a boolean. */
  private static @Nullable LazyFlag testedBy(MethodNode method, SnippetClass owner) {
    for (AbstractInsnNode step : method.instructions) {
      if (step instanceof MethodInsnNode call
          && call.name.startsWith(ScalaSnippets.READ + "bitmap$")) {
        Member field = Member.field(owner.name(), call.name.substring(ScalaSnippets.READ.length()));
        return new LazyFlag(field, call.desc.equals("()Z") ? 1 : constant(call.getNext()));
      }
    }
    return null;
  }

  private static long constant(AbstractInsnNode step) {
    if (step instanceof LdcInsnNode large) {
      return ((Number) large.cst).longValue();
    } else if (step instanceof IntInsnNode small) {
      return small.operand;
    }
    return step.getOpcode() == Opcodes.LCONST_1 ? 1 : step.getOpcode() - Opcodes.ICONST_0;
  }
}
