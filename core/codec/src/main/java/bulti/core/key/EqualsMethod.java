package bulti.core.key;

import bulti.core.reflect.ClassFile;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * Recognises an {@code equals} that compares field after field and fails at the first difference,
 * as those of IDEs, Lombok, Scala and Kotlin do.
 */
final class EqualsMethod {
  /** No arithmetic and no test of order: with them, unequal fields could pass as equal. */
  private static final Set<Integer> PLAIN_OPCODES =
      Set.of(
          Opcodes.ALOAD,
          Opcodes.ASTORE,
          Opcodes.ILOAD,
          Opcodes.ISTORE,
          Opcodes.CHECKCAST,
          Opcodes.INSTANCEOF,
          Opcodes.LDC,
          Opcodes.ACONST_NULL,
          Opcodes.ICONST_0,
          Opcodes.ICONST_1,
          Opcodes.IRETURN,
          Opcodes.GOTO,
          Opcodes.IFEQ,
          Opcodes.IFNE,
          Opcodes.IFNULL,
          Opcodes.IFNONNULL,
          Opcodes.IF_ICMPEQ,
          Opcodes.IF_ICMPNE,
          Opcodes.IF_ACMPEQ,
          Opcodes.IF_ACMPNE,
          Opcodes.LCMP,
          Opcodes.FCMPL,
          Opcodes.FCMPG,
          Opcodes.DCMPL,
          Opcodes.DCMPG,
          Opcodes.NEW,
          Opcodes.DUP,
          Opcodes.POP);

  /** Methods that are true exactly for equal values, by their owners' simple names. */
  private static final Set<String> COMPARISONS =
      Set.of(
          "Objects.equals",
          "Objects.deepEquals",
          "Objects.equal",
          "Arrays.equals",
          "Arrays.deepEquals",
          "BoxesRunTime.equals",
          "Intrinsics.areEqual",
          "EqualsBuilder.append",
          "Double.compare",
          "Float.compare",
          "Long.compare",
          "Integer.compare");

  private static final Set<String> HARMLESS =
      Set.of(
          "Double.doubleToLongBits",
          "Float.floatToIntBits",
          "EqualsBuilder.<init>",
          "EqualsBuilder.isEquals");

  /** A field, and the instructions from its first read up to that of the next field. */
  static final class Comparison {
    final String field;
    private final int start;
    private int reads;

    /** Whether a method compares it, and not only {@code ==}. */
    boolean byMethod;

    private Comparison(String field, int start) {
      this.field = field;
      this.start = start;
    }
  }

  private final ClassFile file;
  private final List<AbstractInsnNode> code;
  private final List<Comparison> comparisons = new ArrayList<>();

  private EqualsMethod(ClassFile file) {
    this.file = file;
    this.code = file.code(ClassFile.EQUALS);
  }

  /** What the class's {@code equals} compares; nothing if it does anything else. */
  static List<Comparison> comparisonsOf(ClassFile file) {
    EqualsMethod method = new EqualsMethod(file);
    return method.findComparisons() && method.needsEachToHold() ? method.comparisons : List.of();
  }

  /** The fields that the class's {@code hashCode} reads. */
  static Set<String> hashedFieldsOf(ClassFile file) {
    Set<String> fields = new HashSet<>();
    for (AbstractInsnNode instruction : file.code(ClassFile.HASH_CODE)) {
      String field = fieldReadBy(instruction, file);
      if (field != null) {
        fields.add(field);
      }
    }
    return fields;
  }

  private boolean findComparisons() {
    Set<String> fields = new HashSet<>();
    Comparison current = new Comparison("", 0);
    for (int at = 0; at < code.size(); at++) {
      AbstractInsnNode instruction = code.get(at);
      String field = fieldReadBy(instruction, file);
      if (field != null) {
        if (!field.equals(current.field)) {
          // A field that comes up again is compared with another one, as in an unordered pair.
          if (!fields.add(field)) {
            return false;
          }
          current = new Comparison(field, at);
          comparisons.add(current);
        }
        current.reads++;
      } else if (instruction instanceof MethodInsnNode call) {
        String name = call.owner.substring(call.owner.lastIndexOf('/') + 1) + "." + call.name;
        if (COMPARISONS.contains(name) || isEqualsOfAnother(call)) {
          current.byMethod = true;
        } else if (!HARMLESS.contains(name)
            && !Set.of("getClass", "canEqual").contains(call.name)) {
          return false;
        }
      } else if (instruction.getOpcode() >= 0 && !PLAIN_OPCODES.contains(instruction.getOpcode())) {
        return false;
      }
    }
    return !comparisons.isEmpty() && comparisons.stream().allMatch(each -> each.reads >= 2);
  }

  /** Once the first comparison has begun, whatever skips another one ends in false. */
  private boolean needsEachToHold() {
    int last = comparisons.get(comparisons.size() - 1).start;
    for (int at = comparisons.get(0).start; at < last; at++) {
      if (code.get(at).getOpcode() == Opcodes.IRETURN
          && code.get(at - 1).getOpcode() != Opcodes.ICONST_0) {
        return false;
      } else if (code.get(at) instanceof JumpInsnNode jump) {
        int from = at;
        int to = code.indexOf(jump.label);
        if (comparisons.stream().anyMatch(each -> from < each.start && each.start < to)
            && code.get(to + 1).getOpcode() != Opcodes.ICONST_0) {
          return false;
        }
      }
    }
    return true;
  }

  private static boolean isEqualsOfAnother(MethodInsnNode call) {
    return call.getOpcode() != Opcodes.INVOKESPECIAL
        && ClassFile.EQUALS.equals(call.name + call.desc);
  }

  /** The class's own field that this reads, directly or through a getter that does nothing else. */
  private static @Nullable String fieldReadBy(AbstractInsnNode instruction, ClassFile file) {
    AbstractInsnNode read = instruction;
    if (instruction instanceof MethodInsnNode call && call.owner.equals(file.node().name)) {
      List<AbstractInsnNode> getter = file.code(call.name + call.desc);
      read = getter.size() == 3 && call.desc.startsWith("()") ? getter.get(1) : instruction;
    }
    return read instanceof FieldInsnNode field
            && field.getOpcode() == Opcodes.GETFIELD
            && field.owner.equals(file.node().name)
        ? field.name
        : null;
  }
}
