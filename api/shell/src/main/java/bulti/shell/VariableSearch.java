package bulti.shell;

import bulti.core.closure.Closures;
import bulti.shell.SnippetClass.Member;
import bulti.shell.SnippetClass.Reach;
import bulti.shell.SnippetClass.Role;
import java.io.IOException;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Follows a stage's functions through the typed code, and copies the variables that they reach. */
final class VariableSearch {
  private final SnippetLoader loader;
  private final Variables snapshot = new Variables();
  private final Deque<Member> pending = new ArrayDeque<>();
  private final Set<Member> reached = new HashSet<>();
  private final Set<String> entered = new HashSet<>();

  /** By the field of their flags, the lazy values that tasks must compute for themselves. */
  private final Map<Member, Long> uncomputed = new HashMap<>();

  private VariableSearch(SnippetLoader loader) {
    this.loader = loader;
  }

  static Variables run(SnippetLoader loader, List<Object> functions) throws IOException {
    return new VariableSearch(loader).from(functions);
  }

  private Variables from(List<Object> functions) throws IOException {
    List<SnippetClass> all = loader.classesFrom(0);
    for (SnippetClass typed : all) {
      if (typed.role() == Role.OBJECT && ObjectBody.of(loader.load(typed)).hasStarted()) {
        snapshot.putObject(typed.name());
      }
    }
    all.stream().filter(typed -> typed.reach() == Reach.ALWAYS).forEach(this::enter);
    all.forEach(typed -> typed.keptFunctions().forEach(this::reach));
    serialize(functions.toArray());
    while (!pending.isEmpty()) {
      visit(pending.pop());
    }
    return snapshot;
  }

  private void reach(Member member) {
    if (loader.find(member.owner()) != null && reached.add(member)) {
      pending.add(member);
    }
  }

  private void visit(Member member) {
    SnippetClass typed = Objects.requireNonNull(loader.find(member.owner()));
    enter(typed);
    if (!member.isField()) {
      typed.uses().getOrDefault(member.name(), Set.of()).forEach(this::reach);
    } else if (typed.isVariable(member.name()) && !isBuiltByTasks(typed)) {
      capture(typed, member);
    }
  }

  private void enter(SnippetClass typed) {
    if (!entered.add(typed.name())) {
      return;
    }
    for (String method : typed.uses().keySet()) {
      if (method.equals(ObjectBody.METHOD)
          ? isBuiltByTasks(typed)
          : typed.reach() != Reach.BY_METHOD) {
        reach(Member.method(typed.name(), method));
      }
    }
  }

  private boolean isBuiltByTasks(SnippetClass typed) {
    return typed.role() == Role.OBJECT && !snapshot.hasObject(typed.name());
  }

  /** A value that cannot travel fails only a task that does read it, for most never will. */
  private void capture(SnippetClass owner, Member variable) {
    try {
      Field field = loader.load(owner).getDeclaredField(variable.name());
      field.setAccessible(true);
      Object value =
          Modifier.isTransient(field.getModifiers())
              ? Array.get(Array.newInstance(field.getType(), 1), 0)
              : field.get(null);
      Long lazyBits = uncomputed.get(variable);
      if (lazyBits != null) {
        value = LazyFlag.without(value, lazyBits);
      }
      snapshot.put(variable, value == null ? new byte[0] : serialize(value));
    } catch (IOException | ReflectiveOperationException | RuntimeException e) {
      LazyFlag flag = owner.role() == Role.OBJECT ? LazyFlag.of(owner, variable) : null;
      if (flag != null) {
        snapshot.put(variable, new byte[0]);
        uncomputed.merge(flag.field(), flag.bit(), (earlier, bit) -> earlier | bit);
        capture(owner, flag.field());
        return;
      }
      snapshot.putFailure(variable, e.toString());
      if (owner.role() == Role.OBJECT) {
        reach(Member.method(owner.name(), ObjectBody.METHOD));
      }
    }
  }

  /** Serializes an object, and notes the typed code that it holds. */
  private byte[] serialize(Object root) throws IOException {
    return Closures.serialize(
        root,
        part -> {
          reach(
              part instanceof SerializedLambda lambda
                  ? Member.method(lambda.getImplClass(), lambda.getImplMethodName())
                  : Member.method(part.getClass().getName(), "<init>"));
          return part;
        });
  }
}
