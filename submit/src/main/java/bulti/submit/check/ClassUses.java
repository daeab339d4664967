package bulti.submit.check;

import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** What one class names in its code and signatures. Annotations and generics link nothing. */
final class ClassUses extends ClassVisitor {
  /** In the JVM's form, with slashes. */
  final Set<String> classes = new LinkedHashSet<>();

  final Set<Member> members = new LinkedHashSet<>();

  /** Any of them may be the name of a class that is loaded by reflection. */
  final Set<String> strings = new LinkedHashSet<>();

  /** A field or method, as code refers to it. */
  record Member(String owner, String name, String descriptor, boolean isStatic) {}

  ClassUses() {
    super(Opcodes.ASM9);
  }

  @Override
  public void visit(
      int version,
      int access,
      String name,
      @Nullable String signature,
      @Nullable String parent,
      String[] interfaces) {
    if (parent != null) {
      classes.add(parent);
    }
    classes.addAll(Set.of(interfaces));
  }

  @Override
  public @Nullable FieldVisitor visitField(
      int access,
      String name,
      String descriptor,
      @Nullable String generic,
      @Nullable Object value) {
    add(Type.getType(descriptor));
    return null;
  }

  @Override
  public MethodVisitor visitMethod(
      int access,
      String name,
      String descriptor,
      @Nullable String generic,
      String @Nullable [] exceptions) {
    add(Type.getMethodType(descriptor));
    return new Code();
  }

  private void add(Type type) {
    switch (type.getSort()) {
      case Type.OBJECT -> classes.add(type.getInternalName());
      case Type.ARRAY -> add(type.getElementType());
      case Type.METHOD -> {
        add(type.getReturnType());
        for (Type parameter : type.getArgumentTypes()) {
          add(parameter);
        }
      }
      default -> {}
    }
  }

  private void addMember(String owner, String name, String descriptor, boolean isStatic) {
    add(Type.getObjectType(owner));
    add(Type.getType(descriptor));
    if (!owner.startsWith("[")) {
      members.add(new Member(owner, name, descriptor, isStatic));
    }
  }

  private void addConstant(Object value) {
    if (value instanceof Type type) {
      add(type);
    } else if (value instanceof String text) {
      strings.add(text);
    } else if (value instanceof Handle handle) {
      int kind = handle.getTag();
      boolean isStatic =
          kind == Opcodes.H_INVOKESTATIC
              || kind == Opcodes.H_GETSTATIC
              || kind == Opcodes.H_PUTSTATIC;
      addMember(handle.getOwner(), handle.getName(), handle.getDesc(), isStatic);
    }
  }

  private final class Code extends MethodVisitor {
    Code() {
      super(Opcodes.ASM9);
    }

    @Override
    public void visitTypeInsn(int opcode, String type) {
      add(Type.getObjectType(type));
    }

    @Override
    public void visitMultiANewArrayInsn(String descriptor, int dimensions) {
      add(Type.getType(descriptor));
    }

    @Override
    public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
      addMember(
          owner, name, descriptor, opcode == Opcodes.GETSTATIC || opcode == Opcodes.PUTSTATIC);
    }

    @Override
    public void visitMethodInsn(
        int opcode, String owner, String name, String descriptor, boolean isInterface) {
      addMember(owner, name, descriptor, opcode == Opcodes.INVOKESTATIC);
    }

    @Override
    public void visitInvokeDynamicInsn(
        String name, String descriptor, Handle bootstrap, Object... arguments) {
      add(Type.getMethodType(descriptor));
      addConstant(bootstrap);
      for (Object argument : arguments) {
        addConstant(argument);
      }
    }

    @Override
    public void visitLdcInsn(Object value) {
      addConstant(value);
    }

    @Override
    public void visitTryCatchBlock(Label start, Label end, Label handler, @Nullable String type) {
      if (type != null) {
        classes.add(type);
      }
    }
  }
}
