package bulti.shell;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * What stands for a snippet's file in call sites: the type, variable or method that it declares.
 * Line numbers alone cannot tell snippets apart, as each counts from the top of its own wrapper.
 */
final class SnippetName extends ClassVisitor {
  private static final Pattern CLASS = Pattern.compile("\\$JShell\\$\\d+[A-Z]*(?:\\$(\\D.*))?");

  private @Nullable String declared;

  private SnippetName() {
    super(Opcodes.ASM9);
  }

  static String of(ClassReader compiled, int number) {
    Matcher name = CLASS.matcher(compiled.getClassName());
    if (!name.find()) {
      return "<console>";
    }
    SnippetName members = new SnippetName();
    if (name.group(1) != null) {
      members.declared = name.group(1);
    } else if (name.end() == compiled.getClassName().length()) {
      compiled.accept(members, ClassReader.SKIP_CODE);
    }
    return "<" + (members.declared == null ? "statement " + number : members.declared) + ">";
  }

  @Override
  public @Nullable FieldVisitor visitField(
      int access, String name, String descriptor, String signature, Object value) {
    consider(access, name);
    return null;
  }

  @Override
  public @Nullable MethodVisitor visitMethod(
      int access, String name, String descriptor, String signature, String[] exceptions) {
    consider(access, name);
    return null;
  }

  private void consider(int access, String member) {
    if (declared == null
        && (access & Opcodes.ACC_SYNTHETIC) == 0
        && !member.startsWith("<")
        && !member.startsWith(JavaSnippets.STATEMENTS)) {
      declared = member;
    }
  }
}
