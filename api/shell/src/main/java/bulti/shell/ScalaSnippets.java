package bulti.shell;

import bulti.shell.SnippetClass.Reach;
import bulti.shell.SnippetClass.Role;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import scala.reflect.NameTransformer;

/**
 * Rewrites the classes that Scala's interpreter compiles, so that they run on executors.
 *
 * <p>Each snippet is wrapped in an object, so a typed class is an ordinary static one and a
 * function captures nothing. But an object's body is its class's static initializer, which every
 * executor would run again, and which would block the local tasks of a job that it starts. So the
 * body becomes a method for {@link ObjectBody}, and the fields are reached through {@link
 * Variables}. The objects that the user declares are treated likewise.
 */
final class ScalaSnippets {
  // How the names of a variable's accessors begin.
  static final String READ = "read$";
  static final String WRITE = "write$";

  /** The interpreter's own classes, which name each variable in order to print it. */
  private static final Pattern SCAFFOLD = Pattern.compile("\\$line\\d+/\\$(read|eval)\\$?");

  private static final Pattern TYPED = Pattern.compile("\\$line\\d+/\\$read\\$\\$iw\\$([^$]*).*");
  private static final String WRAPPER = "/$read$$iw$";
  private static final String INSTANCE = "MODULE$";
  private static final String VARIABLES = Type.getInternalName(Variables.class);
  private static final Type COPY = Type.getType(Variables.Copy.class);
  private static final Type OBJECT = Type.getType(Object.class);

  /** The role of each class so far, by internal name. */
  private final Map<String, Role> roles = new HashMap<>();

  /** Takes classes that were compiled together, and so may name each other. */
  List<SnippetClass> rewrite(List<byte[]> compiled) {
    List<ClassNode> types = new ArrayList<>();
    for (byte[] bytes : compiled) {
      ClassNode type = new ClassNode();
      new ClassReader(bytes).accept(type, 0);
      types.add(type);
      roles.put(type.name, roleOf(type));
    }
    return types.stream().map(this::rewrite).toList();
  }

  private SnippetClass rewrite(ClassNode type) {
    Role role = roles.getOrDefault(type.name, Role.TYPE);
    if (type.sourceFile.startsWith("<")) {
      type.sourceFile = "<" + NameTransformer.decode(snippetName(type)) + ">";
    }
    type.methods.forEach(method -> redirect(type, method.instructions));
    if (role != Role.TYPE) {
      detachBody(type);
      for (FieldNode field : type.fields) {
        if (isVariable(field)) {
          field.access &= ~Opcodes.ACC_FINAL;
          addAccessor(type, field, role, false);
          addAccessor(type, field, role, true);
        }
      }
    }
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    type.accept(
        new ClassVisitor(Opcodes.ASM9, writer) {
          @Override
          public MethodVisitor visitMethod(
              int access, String name, String descriptor, String signature, String[] exceptions) {
            return new StoppableLoops(
                super.visitMethod(access, name, descriptor, signature, exceptions),
                name.startsWith("$anonfun$") && !name.endsWith("$adapted"));
          }
        });
    return SnippetClass.of(writer.toByteArray(), role, reachOf(type));
  }

  /** The state of an object's superclass is out of reach, so such an object stays as it is. */
  private static Role roleOf(ClassNode type) {
    if (type.name.endsWith(WRAPPER)) {
      return Role.WRAPPER;
    }
    boolean movable =
        isObject(type)
            && TYPED.matcher(type.name).matches()
            && type.superName.matches("java/lang/Object|scala/runtime/AbstractFunction\\d+");
    return movable && hasBody(type) ? Role.OBJECT : Role.TYPE;
  }

  private static Reach reachOf(ClassNode type) {
    if (SCAFFOLD.matcher(type.name).matches()) {
      return Reach.BY_METHOD;
    } else if (!isObject(type)) {
      return type.name.contains("$anonfun$") ? Reach.WHOLE : Reach.ALWAYS;
    } else if (type.superName.equals(OBJECT.getInternalName())
        && List.of("java/io/Serializable").containsAll(type.interfaces)) {
      return Reach.BY_METHOD;
    }
    boolean travels = type.methods.stream().anyMatch(method -> method.name.equals("writeReplace"));
    return travels ? Reach.ALWAYS : Reach.WHOLE;
  }

  private static boolean isObject(ClassNode type) {
    return type.fields.stream().anyMatch(field -> field.name.equals(INSTANCE));
  }

  private static boolean isVariable(FieldNode field) {
    return (field.access & Opcodes.ACC_STATIC) != 0 && !field.name.equals(INSTANCE);
  }

  /** Most companions and case objects have none, and so cost their users nothing. */
  private static boolean hasBody(ClassNode type) {
    for (AbstractInsnNode step : staticInitializer(type).instructions) {
      if (step instanceof MethodInsnNode call
          && !call.owner.equals("scala/Product")
          && !(call.owner.equals(type.name) && call.name.equals("<init>"))) {
        return true;
      }
    }
    return type.fields.stream().anyMatch(ScalaSnippets::isVariable);
  }

  private static MethodNode staticInitializer(ClassNode type) {
    return type.methods.stream()
        .filter(method -> method.name.equals("<clinit>"))
        .findFirst()
        .orElseThrow();
  }

  /** What stands for the file in call sites: the class, or the first thing that is declared. */
  private static String snippetName(ClassNode type) {
    Matcher name = TYPED.matcher(type.name);
    if (name.matches() && !name.group(1).isEmpty()) {
      return name.group(1);
    }
    return type.methods.stream()
        .map(method -> method.name)
        .filter(method -> type.name.endsWith(WRAPPER) && !method.matches("[<$].*|.*\\$lzycompute"))
        .findFirst()
        .orElse("console");
  }

  /** Sends each use of a variable to its accessor, and runs an object's body before its use. */
  private void redirect(ClassNode user, InsnList code) {
    for (AbstractInsnNode step : code.toArray()) {
      if (!(step instanceof FieldInsnNode field)) {
        continue;
      }
      Role role = roles.getOrDefault(field.owner, Role.TYPE);
      if (role == Role.TYPE || field.getOpcode() >= Opcodes.GETFIELD) {
        continue;
      }
      if (!field.name.equals(INSTANCE)) {
        code.set(
            field,
            accessor(field.owner, field.name, field.desc, field.getOpcode() == Opcodes.PUTSTATIC));
      } else if (role == Role.WRAPPER && user.name.endsWith("/$eval$")) {
        callBefore(code, field, "runSnippet");
      } else if (role == Role.OBJECT && !user.name.startsWith(field.owner)) {
        callBefore(code, field, "enterObject");
      }
    }
  }

  private static void callBefore(InsnList code, FieldInsnNode use, String method) {
    code.insertBefore(use, new LdcInsnNode(Type.getObjectType(use.owner)));
    code.insertBefore(
        use,
        new MethodInsnNode(
            Opcodes.INVOKESTATIC,
            Type.getInternalName(ObjectBody.class),
            method,
            "(Ljava/lang/Class;)V"));
  }

  /** Leaves to the static initializer only the making of the instance, which comes first. */
  private static void detachBody(ClassNode type) {
    MethodNode body = staticInitializer(type);
    MethodNode making = new MethodNode(Opcodes.ACC_STATIC, body.name, body.desc, null, null);
    for (AbstractInsnNode step : body.instructions.toArray()) {
      if (step.getOpcode() >= 0) {
        body.instructions.remove(step);
        making.instructions.add(step);
      }
      if (step.getOpcode() == Opcodes.PUTSTATIC) {
        break;
      }
    }
    making.visitInsn(Opcodes.RETURN);
    body.name = ObjectBody.METHOD;
    body.access = Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC;
    type.methods.add(making);
  }

  private static MethodInsnNode accessor(String owner, String field, String type, boolean writes) {
    return writes
        ? new MethodInsnNode(Opcodes.INVOKESTATIC, owner, WRITE + field, "(" + type + ")V")
        : new MethodInsnNode(Opcodes.INVOKESTATIC, owner, READ + field, "()" + type);
  }

  /** It uses the copy that {@link Variables} gives, or if none the field. */
  private static void addAccessor(ClassNode type, FieldNode field, Role role, boolean writes) {
    MethodInsnNode call = accessor(type.name, field.name, field.desc, writes);
    int access = Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC | Opcodes.ACC_SYNTHETIC;
    MethodNode method = new MethodNode(access, call.name, call.desc, null, null);
    GeneratorAdapter code = new GeneratorAdapter(method, access, call.name, call.desc);
    Type owner = Type.getObjectType(type.name);
    Type value = Type.getType(field.desc);
    Label noCopy = new Label();
    code.push(owner);
    code.push(field.name);
    code.visitMethodInsn(
        Opcodes.INVOKESTATIC,
        VARIABLES,
        role == Role.WRAPPER ? "copyInWrapper" : "copyInObject",
        Type.getMethodDescriptor(COPY, Type.getType(Class.class), Type.getType(String.class)),
        false);
    code.dup();
    code.ifNull(noCopy);
    if (writes) {
      code.loadArg(0);
      code.valueOf(value);
      code.putField(COPY, "value", OBJECT);
    } else {
      code.getField(COPY, "value", OBJECT);
      code.unbox(value);
    }
    code.returnValue();
    code.mark(noCopy);
    method.visitFrame(Opcodes.F_SAME1, 0, null, 1, new Object[] {COPY.getInternalName()});
    code.pop();
    if (writes) {
      code.loadArg(0);
      code.putStatic(owner, field.name, value);
    } else {
      code.getStatic(owner, field.name, value);
    }
    code.returnValue();
    type.methods.add(method);
  }
}
