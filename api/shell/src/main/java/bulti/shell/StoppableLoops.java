package bulti.shell;

import java.util.HashSet;
import java.util.Set;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Checks for Ctrl-C before each jump backwards. */
final class StoppableLoops extends MethodVisitor {
  private final Set<Label> passed = new HashSet<>();
  private final boolean isLoopBody;

  /** With {@code isLoopBody} it checks on entry too, for a function that a library's loop calls. */
  StoppableLoops(MethodVisitor next, boolean isLoopBody) {
    super(Opcodes.ASM9, next);
    this.isLoopBody = isLoopBody;
  }

  @Override
  public void visitCode() {
    super.visitCode();
    if (isLoopBody) {
      check();
    }
  }

  @Override
  public void visitLabel(Label label) {
    passed.add(label);
    super.visitLabel(label);
  }

  @Override
  public void visitJumpInsn(int opcode, Label target) {
    if (passed.contains(target)) {
      check();
    }
    super.visitJumpInsn(opcode, target);
  }

  private void check() {
    visitMethodInsn(
        Opcodes.INVOKESTATIC, Type.getInternalName(Interrupts.class), "check", "()V", false);
  }
}
