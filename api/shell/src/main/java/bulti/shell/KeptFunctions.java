package bulti.shell;

import bulti.shell.SnippetClass.Member;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;

/**
 * Finds the Scala functions that typed code keeps as values. Any task may meet one in a record or a
 * broadcast. The others go straight to a method of Spark or of Scala's library.
 */
final class KeptFunctions {
  /** Not those without parameters, which stand for by-name arguments such as a timed block. */
  private static final Pattern FUNCTION =
      Pattern.compile("scala/(PartialFunction|(runtime/java8/J)?Function[1-9].*)");

  private static final Pattern LIBRARY = Pattern.compile("(org/apache/spark|scala)/.*");

  /** The library's methods whose results hold their argument, each behind its class. */
  private static final Pattern HOLDER =
      Pattern.compile("scala/(math/|Function|PartialFunction).*|.*\\.withDefault");

  private KeptFunctions() {}

  /** The bodies of those that this method makes. */
  static Set<Member> of(MethodNode method) {
    Set<Member> kept = new HashSet<>();
    Deque<Member> waiting = new ArrayDeque<>();
    for (AbstractInsnNode step : method.instructions) {
      if (step instanceof InvokeDynamicInsnNode lambda
          && lambda.bsmArgs.length > 1
          && lambda.bsmArgs[1] instanceof Handle handle) {
        Member body = Member.method(handle.getOwner(), handle.getName());
        Type type = Type.getReturnType(lambda.desc);
        if (isFunction(type)) {
          waiting.push(body);
        } else if (type.getInternalName().startsWith("$line")) {
          // It implements a trait that was typed.
          kept.add(body);
        }
      } else if (step instanceof TypeInsnNode made
          && made.getOpcode() == Opcodes.NEW
          && made.desc.contains("$anonfun$")) {
        waiting.push(Member.method(made.desc, "<init>"));
      } else if (step instanceof MethodInsnNode call) {
        for (Type parameter : Type.getArgumentTypes(call.desc)) {
          Member argument = isFunction(parameter) ? waiting.poll() : null;
          if (argument != null && mayKeep(call)) {
            kept.add(argument);
          }
        }
      }
    }
    kept.addAll(waiting);
    return kept;
  }

  private static boolean isFunction(Type type) {
    return FUNCTION.matcher(type.getInternalName()).matches();
  }

  private static boolean mayKeep(MethodInsnNode call) {
    return !LIBRARY.matcher(call.owner).matches()
        || HOLDER.matcher(call.owner + "." + call.name).matches();
  }
}
