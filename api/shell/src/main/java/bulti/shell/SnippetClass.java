package bulti.shell;

import java.io.Serializable;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * A class that was typed into a shell, rewritten to run on executors.
 *
 * @param uses by the name of each method, what it calls and the static fields that it touches
 * @param keptFunctions see {@link KeptFunctions}
 */
@SuppressWarnings("ArrayRecordComponent") // These are never compared.
record SnippetClass(
    String name,
    byte[] bytes,
    Role role,
    Reach reach,
    Map<String, Set<Member>> uses,
    Set<Member> keptFunctions) {
  /** What its static fields are. */
  enum Role {
    /** The variables of one snippet, which only the driver ever runs. */
    WRAPPER,
    /** The fields of a Scala object: variables once the driver has initialized it. */
    OBJECT,
    /** No variables. */
    TYPE
  }

  /** Which of its methods a task may run. */
  enum Reach {
    /** Those that typed code calls by this class's name. */
    BY_METHOD,
    /** Any, once the class is used at all. */
    WHOLE,
    /** Any, since its objects may be among any task's records. */
    ALWAYS
  }

  /** A static field, or all methods of one name. */
  record Member(String owner, String name, boolean isField) implements Serializable {
    static Member method(String owner, String name) {
      return new Member(owner.replace('/', '.'), name, false);
    }

    static Member field(String owner, String name) {
      return new Member(owner.replace('/', '.'), name, true);
    }
  }

  static SnippetClass of(byte[] bytes, Role role, Reach reach) {
    ClassNode type = new ClassNode();
    new ClassReader(bytes).accept(type, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
    Map<String, Set<Member>> uses = new HashMap<>();
    Set<Member> kept = new HashSet<>();
    for (MethodNode method : type.methods) {
      Set<Member> used = uses.computeIfAbsent(method.name, first -> new HashSet<>());
      method.instructions.forEach(step -> note(step, used));
      kept.addAll(KeptFunctions.of(method));
    }
    return new SnippetClass(type.name.replace('/', '.'), bytes, role, reach, uses, kept);
  }

  /** Whether a field of this class is one of the shell's variables. */
  boolean isVariable(String field) {
    return role != Role.TYPE && !field.equals("MODULE$") && !field.equals("$assertionsDisabled");
  }

  private static void note(AbstractInsnNode step, Set<Member> used) {
    if (step instanceof MethodInsnNode call) {
      used.add(Member.method(call.owner, call.name));
    } else if (step instanceof FieldInsnNode field
        && (field.getOpcode() == Opcodes.GETSTATIC || field.getOpcode() == Opcodes.PUTSTATIC)) {
      used.add(Member.field(field.owner, field.name));
    } else if (step instanceof InvokeDynamicInsnNode lambda) {
      for (Object argument : lambda.bsmArgs) {
        if (argument instanceof Handle body) {
          used.add(Member.method(body.getOwner(), body.getName()));
        }
      }
    }
  }
}
