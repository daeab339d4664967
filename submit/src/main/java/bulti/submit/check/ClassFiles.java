package bulti.submit.check;

import bulti.core.loading.UserClassLoader;
import bulti.submit.check.ClassUses.Member;
import bulti.submit.options.SubmitException;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;

/** The classes that an application's loader would find, read without loading any. */
final class ClassFiles {
  private final UserClassLoader loader;
  private final Map<String, Optional<Shape>> shapes = new HashMap<>();

  /** Who supplies a class. */
  enum Origin {
    APPLICATION,
    BULTI,
    JDK
  }

  record Shape(Origin origin, ClassNode declarations) {
    boolean declares(Member member) {
      return declarations.methods.stream()
              .anyMatch(method -> fits(member, method.name, method.desc, method.access))
          || declarations.fields.stream()
              .anyMatch(field -> fits(member, field.name, field.desc, field.access));
    }

    private static boolean fits(Member member, String name, String descriptor, int access) {
      return name.equals(member.name())
          && descriptor.equals(member.descriptor())
          && ((access & Opcodes.ACC_STATIC) != 0) == member.isStatic();
    }
  }

  ClassFiles(UserClassLoader loader) {
    this.loader = loader;
  }

  /** Null if there is no class of this name, which has slashes. */
  @Nullable Shape shapeOf(String name) {
    return shapes.computeIfAbsent(name, this::read).orElse(null);
  }

  ClassUses usesOf(String name) {
    ClassUses uses = new ClassUses();
    visit(name, uses, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
    return uses;
  }

  /** A class and all its supertypes, the nearest first; null if one is missing. */
  @Nullable Map<String, Shape> ancestryOf(String name) {
    Map<String, Shape> ancestry = new LinkedHashMap<>();
    List<String> names = new ArrayList<>(List.of(name));
    for (int next = 0; next < names.size(); next++) {
      Shape shape = shapeOf(names.get(next));
      if (shape == null) {
        return null;
      }
      if (ancestry.putIfAbsent(names.get(next), shape) == null) {
        Optional.ofNullable(shape.declarations.superName).ifPresent(names::add);
        names.addAll(shape.declarations.interfaces);
      }
    }
    return ancestry;
  }

  private Optional<Shape> read(String name) {
    URL found = loader.getResource(name + ".class");
    if (found == null) {
      return Optional.empty();
    }
    ClassNode declarations = new ClassNode();
    visit(name, declarations, ClassReader.SKIP_CODE);
    boolean isOwn = found.toString().equals(String.valueOf(loader.findResource(name + ".class")));
    Origin origin = isOwn ? Origin.APPLICATION : Origin.BULTI;
    return Optional.of(
        new Shape(found.getProtocol().equals("jrt") ? Origin.JDK : origin, declarations));
  }

  private void visit(String name, ClassVisitor visitor, int flags) {
    try (InputStream in = loader.getResourceAsStream(name + ".class")) {
      new ClassReader(in).accept(visitor, flags);
    } catch (SecurityException e) {
      throw new SubmitException(loader.explainSignature(name + ".class", e), e);
    } catch (IOException | RuntimeException e) {
      throw new SubmitException(loader.getResource(name + ".class") + " cannot be read: " + e, e);
    }
  }
}
