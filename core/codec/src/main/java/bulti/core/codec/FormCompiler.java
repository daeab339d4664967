package bulti.core.codec;

import static java.lang.invoke.MethodType.methodType;
import static org.objectweb.asm.Opcodes.AALOAD;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ARETURN;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.LADD;
import static org.objectweb.asm.Opcodes.LLOAD;
import static org.objectweb.asm.Opcodes.LSTORE;
import static org.objectweb.asm.Opcodes.PUTSTATIC;
import static org.objectweb.asm.Opcodes.RETURN;
import static org.objectweb.asm.Opcodes.V17;

import bulti.core.bytes.ByteInput;
import bulti.core.bytes.ByteOutput;
import bulti.core.bytes.Raw;
import bulti.core.reflect.InstanceField;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;
import sun.misc.Unsafe;

/**
 * Makes a hidden class that writes and reads the very bytes of a {@link FieldForm} or a {@link
 * RecordForm} in straight code. It names none of the application's classes, which may be private or
 * another loader's: they and their method handles are its constants.
 */
final class FormCompiler {
  private static final String PARENT = Type.getInternalName(FormCode.class);
  private static final String NAME = PARENT + "$Compiled";

  // The local variables of both methods, which begin with write's parameters.
  private static final int VALUE = 1;
  private static final int WRITER = 2;
  private static final int OUT = 3;
  private static final int READER = 4;
  private static final int IN = 5;
  private static final int BYTES = 6;
  private static final int BLOCK = 7;

  private final ClassWriter file = new ClassWriter(ClassWriter.COMPUTE_MAXS);
  private final List<Object> constants = new ArrayList<>();
  private final Code initializer;
  private final Code write;
  private final Code read;

  private FormCompiler() {
    file.visit(V17, ACC_FINAL, NAME, null, PARENT, null);
    Code constructor = new Code(0, "<init>", void.class).load(0);
    constructor.method.visitMethodInsn(INVOKESPECIAL, PARENT, "<init>", "()V", false);
    constructor.end(RETURN);
    initializer = new Code(ACC_STATIC, "<clinit>", void.class);
    initializer.callStatic(MethodHandles.class, "lookup", MethodHandles.Lookup.class);
    initializer.callStatic(
        FormCompiler.class, "constantsOf", Object[].class, MethodHandles.Lookup.class);
    write = new Code(0, "write", void.class, Object.class, GraphWriter.class, ByteOutput.class);
    read = new Code(0, "read", Object.class, GraphReader.class, ByteInput.class);
    read.load(1).store(READER).load(2).store(IN);
  }

  /** The code of a {@link FieldForm}. */
  static FormCode ofFields(
      Form form,
      @Nullable Constructor<?> constructor,
      PrimitiveFields primitives,
      List<InstanceField> references,
      @Nullable MethodHandle readResolve) {
    FormCompiler compiler = new FormCompiler();
    compiler.instantiate(form, constructor);
    compiler.copyPrimitives(primitives);
    for (InstanceField field : references) {
      compiler.copyReference(field);
    }
    compiler.read.load(VALUE);
    return compiler.define(readResolve);
  }

  /** The code of a {@link RecordForm}. {@code Unsafe} cannot reach a record's fields. */
  static FormCode ofRecord(
      Constructor<?> constructor, Field[] components, @Nullable MethodHandle readResolve) {
    FormCompiler compiler = new FormCompiler();
    try {
      compiler.copyComponents(constructor, components);
    } catch (IllegalAccessException e) {
      throw Hooks.unwrap(e);
    }
    return compiler.define(readResolve);
  }

  /** Called by a compiled class as it is initialized. */
  static Object[] constantsOf(MethodHandles.Lookup compiled) throws IllegalAccessException {
    return MethodHandles.classData(compiled, "_", Object[].class);
  }

  private void instantiate(Form form, @Nullable Constructor<?> constructor) {
    // Knowing the object's class, the JIT compiler takes each offset for the field that it is.
    write.constant(form.type, Class.class).load(VALUE);
    write.call(Class.class, "cast", Object.class, Object.class);
    write.callStatic(Objects.class, "requireNonNull", Object.class, Object.class).store(VALUE);
    if (constructor == null) {
      read.unsafe().constant(form.type, Class.class);
      read.call(Unsafe.class, "allocateInstance", Object.class, Class.class);
    } else {
      read.constant(form.type, Class.class).constant(constructor, Constructor.class);
      read.callStatic(Hooks.class, "instantiate", Object.class, Class.class, Constructor.class);
    }
    read.store(VALUE);
    if (form.identity == Form.Identity.BEFORE_PARTS) {
      read.load(READER).load(VALUE).call(GraphReader.class, "made", void.class, Object.class);
    }
  }

  private void copyPrimitives(PrimitiveFields primitives) {
    if (primitives.inOrder().isEmpty()) {
      return;
    }
    write.beginBlock(primitives.blockBytes(), "writeBlock", OUT, ByteOutput.class);
    read.beginBlock(primitives.blockBytes(), "readBlock", IN, ByteInput.class);
    for (int i = 0; i < primitives.inOrder().size(); i++) {
      InstanceField field = primitives.inOrder().get(i);
      int at = primitives.startOf(i);
      Class<?> type = field.type();
      Class<?> stored = type == boolean.class ? byte.class : type;
      write.inBlock(at).inValue(field).get(type).put(stored);
      read.inValue(field).inBlock(at).get(stored);
      if (type == boolean.class) {
        read.callStatic(FormCode.class, "isSet", boolean.class, byte.class);
      }
      read.put(type);
    }
  }

  private void copyReference(InstanceField field) {
    write.inValue(field).get(Object.class);
    read.inValue(field);
    copyPart(field.type(), Object.class);
    read.constant(field.type(), Class.class);
    read.callStatic(FormCode.class, "checked", Object.class, Object.class, Class.class);
    read.put(Object.class);
  }

  private void copyComponents(Constructor<?> constructor, Field[] components)
      throws IllegalAccessException {
    MethodHandles.Lookup lookup = MethodHandles.lookup();
    Class<?>[] carried = new Class<?>[components.length];
    for (int i = 0; i < carried.length; i++) {
      Class<?> type = components[i].getType();
      boolean unboxed = type == long.class || type == int.class || type == double.class;
      carried[i] = unboxed ? type : Object.class;
    }
    MethodType making = methodType(Object.class, carried);
    read.constant(
        lookup.unreflectConstructor(constructor).asFixedArity().asType(making), MethodHandle.class);
    for (int i = 0; i < carried.length; i++) {
      MethodType getting = methodType(carried[i], Object.class);
      write.constant(lookup.unreflectGetter(components[i]).asType(getting), MethodHandle.class);
      write.load(VALUE).call(MethodHandle.class, "invokeExact", carried[i], Object.class);
      copyPart(components[i].getType(), carried[i]);
    }
    read.call(MethodHandle.class, "invokeExact", Object.class, carried);
  }

  /** Takes a part from the stack of {@code write}, and leaves one on that of {@code read}. */
  private void copyPart(Class<?> declared, Class<?> carried) {
    String kind = carried.isPrimitive() ? capitalized(carried) : kindOf(declared);
    write.load(WRITER).load(OUT);
    write.callStatic(
        FormCode.class, "write" + kind, void.class, carried, GraphWriter.class, ByteOutput.class);
    read.load(READER).load(IN);
    read.callStatic(FormCode.class, "read" + kind, carried, GraphReader.class, ByteInput.class);
  }

  private static String kindOf(Class<?> type) {
    if (type == String.class) {
      return "String";
    } else if (List.of(Long.class, Integer.class, Double.class, Boolean.class).contains(type)) {
      return "Box";
    }
    return type.isEnum() ? "Enum" : "Part";
  }

  private static String capitalized(Class<?> type) {
    String name = type.getSimpleName();
    return Character.toUpperCase(name.charAt(0)) + name.substring(1);
  }

  /** Ends both methods, with the object that was read on the stack. */
  private FormCode define(@Nullable MethodHandle readResolve) {
    if (readResolve != null) {
      read.store(VALUE).constant(readResolve, MethodHandle.class).load(VALUE);
      read.callStatic(Hooks.class, "call", Object.class, MethodHandle.class, Object.class);
    }
    read.end(ARETURN);
    write.end(RETURN);
    initializer.end(RETURN);
    try {
      Class<?> compiled =
          MethodHandles.lookup()
              .defineHiddenClassWithClassData(file.toByteArray(), constants.toArray(), true)
              .lookupClass();
      return (FormCode) compiled.getDeclaredConstructor().newInstance();
    } catch (ReflectiveOperationException e) {
      throw Hooks.unwrap(e);
    }
  }

  /** One method's instructions. */
  private final class Code {
    final MethodVisitor method;

    Code(int access, String name, Class<?> result, Class<?>... parameters) {
      String descriptor = methodType(result, parameters).toMethodDescriptorString();
      method = file.visitMethod(access, name, descriptor, null, null);
    }

    Code load(int local) {
      method.visitVarInsn(ALOAD, local);
      return this;
    }

    Code store(int local) {
      method.visitVarInsn(ASTORE, local);
      return this;
    }

    /** Pushes an object from a static final field, which the JIT compiler trusts. */
    Code constant(Object value, Class<?> type) {
      String name = "constant" + constants.size();
      file.visitField(ACC_STATIC | ACC_FINAL, name, type.descriptorString(), null, null);
      MethodVisitor setting = initializer.method;
      setting.visitInsn(DUP);
      setting.visitLdcInsn(constants.size());
      setting.visitInsn(AALOAD);
      setting.visitTypeInsn(CHECKCAST, Type.getInternalName(type));
      setting.visitFieldInsn(PUTSTATIC, NAME, name, type.descriptorString());
      constants.add(value);
      method.visitFieldInsn(GETSTATIC, NAME, name, type.descriptorString());
      return this;
    }

    Code unsafe() {
      method.visitFieldInsn(
          GETSTATIC, Type.getInternalName(Raw.class), "UNSAFE", Unsafe.class.descriptorString());
      return this;
    }

    void beginBlock(int count, String claim, int cursor, Class<?> cursorType) {
      method.visitLdcInsn(count);
      load(cursor).callStatic(FormCode.class, claim, long.class, int.class, cursorType);
      method.visitVarInsn(LSTORE, BLOCK);
      load(cursor).call(cursorType, "array", byte[].class).store(BYTES);
    }

    /** Pushes a place for {@link #get} or {@link #put}. */
    Code inBlock(long at) {
      unsafe().load(BYTES);
      method.visitVarInsn(LLOAD, BLOCK);
      method.visitLdcInsn(at);
      method.visitInsn(LADD);
      return this;
    }

    /** Pushes a place for {@link #get} or {@link #put}. */
    Code inValue(InstanceField field) {
      unsafe().load(VALUE);
      method.visitLdcInsn(field.offset());
      return this;
    }

    Code get(Class<?> type) {
      return call(Unsafe.class, "get" + capitalized(type), type, Object.class, long.class);
    }

    void put(Class<?> type) {
      call(Unsafe.class, "put" + capitalized(type), void.class, Object.class, long.class, type);
    }

    Code call(Class<?> owner, String name, Class<?> result, Class<?>... parameters) {
      return invoke(INVOKEVIRTUAL, owner, name, methodType(result, parameters));
    }

    Code callStatic(Class<?> owner, String name, Class<?> result, Class<?>... parameters) {
      return invoke(INVOKESTATIC, owner, name, methodType(result, parameters));
    }

    void end(int opcode) {
      method.visitInsn(opcode);
      method.visitMaxs(0, 0);
    }

    private Code invoke(int opcode, Class<?> owner, String name, MethodType type) {
      method.visitMethodInsn(
          opcode, Type.getInternalName(owner), name, type.toMethodDescriptorString(), false);
      return this;
    }
  }
}
