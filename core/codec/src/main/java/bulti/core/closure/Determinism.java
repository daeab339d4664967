package bulti.core.closure;

import bulti.core.reflect.ClassFile;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Method;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Reads a function's code, and the code that it calls, for signs that a second run would give other
 * answers: chance, the clock, or a counter in a static field or a Scala object. It is no proof,
 * since it follows no call through an interface and does not look inside the standard libraries.
 */
public final class Determinism {
  private static final int MOST_METHODS = 200;
  private static final String EVERY_METHOD = "";
  private static final Pattern STANDARD = Pattern.compile("(java/|javax/|scala/|\\[).*");

  /** Found in {@code owner.name(parameters)}. */
  private static final Pattern VARYING =
      Pattern.compile(
          "[Rr]andom|Accumulator|/atomic/|Date\\.<init>\\(\\)|Calendar\\.getInstance"
              + "|\\.(shuffle|now|currentTimeMillis|nanoTime|identityHashCode)\\(");

  private final Set<Callee> reached = new HashSet<>();
  private final Deque<Callee> unread = new ArrayDeque<>();
  private final Map<Class<?>, Optional<ClassFile>> files = new HashMap<>();

  private record Callee(Class<?> owner, String signature) {}

  private Determinism() {}

  /** Whether the function is {@linkplain Closures#isImmutable immutable} and shows no such sign. */
  public static boolean appearsIn(@Nullable Object function) {
    List<@Nullable Object> parts = Immutability.partsOf(function);
    try {
      return parts != null && new Determinism().holdsFor(parts);
    } catch (ReflectiveOperationException | LinkageError cannotBeLookedInto) {
      return false;
    }
  }

  private boolean holdsFor(List<@Nullable Object> parts) throws ReflectiveOperationException {
    for (Object part : parts) {
      if (part != null && !begin(part)) {
        return false;
      }
    }
    while (!unread.isEmpty()) {
      if (reached.size() > MOST_METHODS || !read(unread.pop())) {
        return false;
      }
    }
    return true;
  }

  private boolean begin(Object part) throws ReflectiveOperationException {
    Class<?> type = part.getClass();
    if (!type.isHidden()) {
      reach(type, EVERY_METHOD);
      return true;
    }
    Method replace = type.getDeclaredMethod("writeReplace");
    return replace.trySetAccessible()
        && replace.invoke(part) instanceof SerializedLambda lambda
        && follow(
            type,
            lambda.getImplClass(),
            lambda.getImplMethodName() + lambda.getImplMethodSignature());
  }

  private boolean read(Callee callee) throws ClassNotFoundException {
    Class<?> owner = callee.owner();
    ClassFile file = files.computeIfAbsent(owner, ClassFile::of).orElse(null);
    if (file == null) {
      return false;
    }
    boolean declared = false;
    for (MethodNode method : file.node().methods) {
      boolean named = callee.signature().equals(method.name + method.desc);
      declared |= named;
      if (named || (callee.signature().equals(EVERY_METHOD) && !method.name.startsWith("<"))) {
        for (AbstractInsnNode step : method.instructions) {
          if (!isSteady(owner, step)) {
            return false;
          }
        }
      }
    }
    if (!declared) {
      reach(owner.getSuperclass(), callee.signature());
      for (Class<?> face : owner.getInterfaces()) {
        reach(face, callee.signature());
      }
    }
    return true;
  }

  private boolean isSteady(Class<?> caller, AbstractInsnNode step) throws ClassNotFoundException {
    if (step instanceof MethodInsnNode call) {
      return follow(caller, call.owner, call.name + call.desc);
    }
    if (step instanceof InvokeDynamicInsnNode link) {
      for (Object argument : link.bsmArgs) {
        if (argument instanceof Handle body
            && !follow(caller, body.getOwner(), body.getName() + body.getDesc())) {
          return false;
        }
      }
    }
    return !(step instanceof FieldInsnNode field
        && (field.getOpcode() == Opcodes.PUTSTATIC
            || (field.getOpcode() == Opcodes.PUTFIELD && field.owner.endsWith("$"))));
  }

  private boolean follow(Class<?> caller, String owner, String signature)
      throws ClassNotFoundException {
    if (VARYING.matcher(owner + "." + signature).find()) {
      return false;
    }
    if (!STANDARD.matcher(owner).matches()) {
      reach(Class.forName(owner.replace('/', '.'), false, caller.getClassLoader()), signature);
    }
    return true;
  }

  private void reach(@Nullable Class<?> owner, String signature) {
    if (owner != null && !STANDARD.matcher(owner.getName().replace('.', '/')).matches()) {
      Callee callee = new Callee(owner, signature);
      if (reached.add(callee)) {
        unread.push(callee);
      }
    }
  }
}
