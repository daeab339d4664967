package bulti.shell;

import java.io.Serializable;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Remapper;

/**
 * A class that JShell compiled, rewritten to run on executors.
 *
 * <p>JShell keeps each variable in a static field of a wrapper class, which in another process
 * would quietly be zero or null. So every use of such a field is made to go through {@link
 * Variables}.
 *
 * @param variables the ones that its functions and methods read
 * @param uses the classes whose methods they call
 */
@SuppressWarnings("ArrayRecordComponent") // These are never compared.
record SnippetClass(String name, byte[] bytes, Set<Variable> variables, Set<String> uses) {
  private static final Pattern WRAPPER = Pattern.compile("REPL[./]\\$JShell\\$\\d+[A-Z]*");
  private static final Pattern SNIPPET_NUMBER = Pattern.compile("(?<=REPL[./]\\$JShell\\$)(?=\\d)");

  /** Begins the names of the methods that hold a snippet's statements, which the driver runs. */
  static final String STATEMENTS = "do_it";

  /** A variable of the shell. */
  record Variable(String wrapper, String name) implements Serializable {}

  static SnippetClass rewrite(byte[] compiled, int generation) {
    ClassReader reader = new ClassReader(compiled);
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    Rewriter rewriter = new Rewriter(writer, SnippetName.of(reader));
    reader.accept(new ClassRemapper(rewriter, new Renamer(generation)), ClassReader.EXPAND_FRAMES);
    String name = rename(reader.getClassName(), generation).replace('/', '.');
    return new SnippetClass(name, writer.toByteArray(), rewriter.variables, rewriter.uses);
  }

  /**
   * After {@code /reset} JShell numbers its classes anew, while executors still hold the old ones.
   */
  static String rename(String text, int generation) {
    return generation == 0 ? text : SNIPPET_NUMBER.matcher(text).replaceAll(generation + "00000");
  }

  /** Whether the user declared it, so that its objects may be among any task's records. */
  boolean isDeclaredType() {
    return !WRAPPER.matcher(name).matches();
  }

  private static final class Renamer extends Remapper {
    private final int generation;

    Renamer(int generation) {
      super(Opcodes.ASM9);
      this.generation = generation;
    }

    @Override
    public String map(String name) {
      return rename(name, generation);
    }

    /** A class finds its serialized lambdas by comparing names that it holds as strings. */
    @Override
    public Object mapValue(Object value) {
      return value instanceof String text ? rename(text, generation) : super.mapValue(value);
    }
  }

  private static final class Rewriter extends ClassVisitor {
    final Set<Variable> variables = new HashSet<>();
    final Set<String> uses = new HashSet<>();
    private final String snippet;

    Rewriter(ClassVisitor next, String snippet) {
      super(Opcodes.ASM9, next);
      this.snippet = snippet;
    }

    /** Call sites, in messages and in the UI, show this. */
    @Override
    public void visitSource(String source, String debug) {
      super.visitSource(snippet, debug);
    }

    @Override
    public MethodVisitor visitMethod(
        int access, String name, String descriptor, String signature, String[] exceptions) {
      MethodVisitor next = super.visitMethod(access, name, descriptor, signature, exceptions);
      MethodVisitor stoppable = new StoppableLoops(next);
      return name.startsWith(STATEMENTS)
          ? stoppable
          : new Portable(stoppable, access, name, descriptor);
    }

    private final class Portable extends GeneratorAdapter {
      Portable(MethodVisitor next, int access, String name, String descriptor) {
        super(Opcodes.ASM9, next, access, name, descriptor);
      }

      @Override
      public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
        if (!WRAPPER.matcher(owner).matches() || name.equals("$assertionsDisabled")) {
          super.visitFieldInsn(opcode, owner, name, descriptor);
        } else if (opcode == Opcodes.GETSTATIC) {
          variables.add(new Variable(owner.replace('/', '.'), name));
          super.visitFieldInsn(opcode, owner, name, descriptor);
          valueOf(Type.getType(descriptor));
          callVariables(
              "read",
              "(Ljava/lang/Object;Ljava/lang/Class;Ljava/lang/String;)Ljava/lang/Object;",
              owner,
              name);
          unbox(Type.getType(descriptor));
        } else {
          callVariables("beforeWrite", "(Ljava/lang/Class;Ljava/lang/String;)V", owner, name);
          super.visitFieldInsn(opcode, owner, name, descriptor);
        }
      }

      @Override
      public void visitMethodInsn(
          int opcode, String owner, String name, String descriptor, boolean isInterface) {
        uses.add(owner.replace('/', '.'));
        super.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
      }

      @Override
      public void visitInvokeDynamicInsn(
          String name, String descriptor, Handle bootstrap, Object... arguments) {
        for (Object argument : arguments) {
          if (argument instanceof Handle method) {
            uses.add(method.getOwner().replace('/', '.'));
          }
        }
        super.visitInvokeDynamicInsn(name, descriptor, bootstrap, arguments);
      }

      private void callVariables(String method, String descriptor, String owner, String name) {
        push(Type.getObjectType(owner));
        push(name);
        visitMethodInsn(
            Opcodes.INVOKESTATIC, Type.getInternalName(Variables.class), method, descriptor, false);
      }
    }
  }

  /** Checks for Ctrl-C before each jump backwards. */
  private static final class StoppableLoops extends MethodVisitor {
    private final Set<Label> passed = new HashSet<>();

    StoppableLoops(MethodVisitor next) {
      super(Opcodes.ASM9, next);
    }

    @Override
    public void visitLabel(Label label) {
      passed.add(label);
      super.visitLabel(label);
    }

    @Override
    public void visitJumpInsn(int opcode, Label target) {
      if (passed.contains(target)) {
        visitMethodInsn(
            Opcodes.INVOKESTATIC, Type.getInternalName(Interrupts.class), "check", "()V", false);
      }
      super.visitJumpInsn(opcode, target);
    }
  }
}
