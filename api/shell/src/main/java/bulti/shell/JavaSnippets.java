package bulti.shell;

import bulti.shell.SnippetClass.Reach;
import bulti.shell.SnippetClass.Role;
import java.util.regex.Pattern;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Remapper;

/**
 * Rewrites the classes that JShell compiles, so that they run on executors.
 *
 * <p>JShell keeps each variable in a static field of a wrapper class, which in another process
 * would quietly be zero or null. So every use of such a field is made to go through {@link
 * Variables}.
 */
final class JavaSnippets {
  private static final Pattern WRAPPER = Pattern.compile("REPL/\\$JShell\\$\\d+[A-Z]*");
  private static final Pattern SNIPPET_NUMBER = Pattern.compile("(?<=REPL[./]\\$JShell\\$)(?=\\d)");

  /** Begins the names of the methods that hold a snippet's statements, which the driver runs. */
  static final String STATEMENTS = "do_it";

  private JavaSnippets() {}

  /** Rewrites a class of the snippet that {@code /list} will show under this number. */
  static SnippetClass rewrite(byte[] compiled, int generation, int number) {
    ClassReader reader = new ClassReader(compiled);
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    Rewriter rewriter = new Rewriter(writer, SnippetName.of(reader, number));
    reader.accept(new ClassRemapper(rewriter, new Renamer(generation)), ClassReader.EXPAND_FRAMES);
    return WRAPPER.matcher(reader.getClassName()).matches()
        ? SnippetClass.of(writer.toByteArray(), Role.WRAPPER, Reach.BY_METHOD)
        : SnippetClass.of(writer.toByteArray(), Role.TYPE, Reach.ALWAYS);
  }

  /**
   * After {@code /reset} JShell numbers its classes anew, while executors still hold the old ones.
   */
  static String rename(String text, int generation) {
    return generation == 0 ? text : SNIPPET_NUMBER.matcher(text).replaceAll(generation + "00000");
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
      MethodVisitor stoppable = new StoppableLoops(next, false);
      return name.startsWith(STATEMENTS)
          ? stoppable
          : new Portable(stoppable, access, name, descriptor);
    }

    private static final class Portable extends GeneratorAdapter {
      Portable(MethodVisitor next, int access, String name, String descriptor) {
        super(Opcodes.ASM9, next, access, name, descriptor);
      }

      @Override
      public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
        if (!WRAPPER.matcher(owner).matches() || name.equals("$assertionsDisabled")) {
          super.visitFieldInsn(opcode, owner, name, descriptor);
        } else if (opcode == Opcodes.GETSTATIC) {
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

      private void callVariables(String method, String descriptor, String owner, String name) {
        push(Type.getObjectType(owner));
        push(name);
        visitMethodInsn(
            Opcodes.INVOKESTATIC, Type.getInternalName(Variables.class), method, descriptor, false);
      }
    }
  }
}
