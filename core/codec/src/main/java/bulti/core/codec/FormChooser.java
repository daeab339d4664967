package bulti.core.codec;

import bulti.core.group.Group;
import bulti.core.reflect.InstanceField;
import bulti.core.reflect.ScalaObjects;
import java.io.ObjectStreamClass;
import java.io.Serializable;
import java.lang.invoke.MethodHandle;
import java.lang.reflect.Proxy;
import java.util.AbstractCollection;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Gives a class a form only where that delivers what Java serialization, or Kryo, would. */
final class FormChooser {
  private final NumberedClasses classes;
  private final boolean kryo;

  /** Knows the classes for which the application has serializers of its own, if those count. */
  private final @Nullable KryoRecords registered;

  FormChooser(NumberedClasses classes, boolean kryo, @Nullable KryoRecords registered) {
    this.classes = classes;
    this.kryo = kryo;
    this.registered = registered;
  }

  Form choose(Class<?> type) {
    if (registered != null && registered.isCustomized(type)) {
      return new NoForm(type, true);
    } else if (type.getName().equals("scala.Tuple2")) {
      return PairForm.INSTANCE;
    }
    Form form = special(type);
    if (form != null) {
      return form.numberedIn(classes);
    }
    return switch (kryo ? KryoRules.treatmentOf(type) : KryoRules.Treatment.AS_JAVA) {
      case KRYOS_OWN -> new NoForm(type, true);
      case PLAIN_COPY -> numbered(type, new SurrogateForm(type, new PlainCopy()));
      case FIELDS ->
          numbered(type, isHadoops(type) ? new WritableForm(type) : allFields(type, null));
      case HOOKS -> replaceable(type, withHooks(type));
      case AS_JAVA ->
          Serializable.class.isAssignableFrom(type)
              ? replaceable(type, asJavaWould(type))
              : numbered(type, WritableMethods.covers(type) ? new WritableForm(type) : null);
    };
  }

  /** A form for all the fields of an application's class, whatever the class says. */
  Form byFields(Class<?> type) {
    return numbered(
        type, type.isHidden() || KryoRules.isPlatform(type) ? null : allFields(type, null));
  }

  private Form replaceable(Class<?> type, @Nullable Form form) {
    Form itself = numbered(type, form);
    // A group in memory is its own replacement, so it need not be asked.
    MethodHandle replace =
        type.getPackage() == Group.class.getPackage() ? null : Hooks.writeReplace(type);
    return replace == null ? itself : new ReplacedForm(type, replace, itself);
  }

  private Form numbered(Class<?> type, @Nullable Form form) {
    return form == null ? new NoForm(type) : form.numberedIn(classes);
  }

  private @Nullable Form special(Class<?> type) {
    if (type.isArray()) {
      return type.getComponentType().isPrimitive()
          ? new PrimitiveArrayForm(type)
          : new ObjectArrayForm(type);
    } else if (Enum.class.isAssignableFrom(type)) {
      return new EnumForm(type);
    } else if (type == Class.class) {
      return new ClassForm(classes);
    } else if (type == BitSet.class) {
      return new BitSetForm();
    } else if (type == RepeatedText.class) {
      return new TextForm(classes);
    }
    Surrogate surrogate = Surrogates.find(type);
    if (surrogate != null) {
      return new SurrogateForm(type, surrogate);
    } else if (!type.getName().startsWith("java.")) {
      return mayHaveScalaForm(type) ? ScalaForms.find(type, kryo) : null;
    }
    Form form = CollectionForm.find(type, kryo);
    form = form != null ? form : MapForm.find(type, kryo);
    return form != null ? form : ValueForm.find(type);
  }

  /** By names, so that a Java job loads no more of Scala. */
  private static boolean mayHaveScalaForm(Class<?> type) {
    return type.getName().startsWith("scala.")
        || ScalaObjects.isObject(type)
        || Ancestors.named(type, "scala.Enumeration$Val") != null;
  }

  private static @Nullable Form asJavaWould(Class<?> type) {
    if (type.isRecord()) {
      return RecordForm.find(type, Hooks.readResolve(type));
    } else if (type.isHidden() || Proxy.isProxyClass(type) || needsARealStream(type)) {
      return null;
    } else if (Hooks.choosesItsOwnContent(type)) {
      var constructor = Hooks.javasConstructor(type);
      return constructor == null
          ? null
          : new HookedForm(
              type, new SerialClass(type, constructor, false), Hooks.readResolve(type));
    }
    List<InstanceField> fields = new ArrayList<>();
    Class<?> owner = type;
    for (; Serializable.class.isAssignableFrom(owner); owner = owner.getSuperclass()) {
      fields.addAll(0, keptFields(owner));
    }
    if (hasIdleConstructor(owner)) {
      return new FieldForm(type, fields, null, Hooks.readResolve(type));
    }
    var constructor = Hooks.javasConstructor(type);
    return constructor == null
        ? null
        : new FieldForm(type, fields, constructor, Hooks.readResolve(type));
  }

  private static boolean hasIdleConstructor(Class<?> type) {
    return type == Object.class
        || type == AbstractCollection.class
        || (type.getName().startsWith("scala.collection.") && InstanceField.allOf(type).isEmpty());
  }

  /** One is the stream's own, and the other tells apart strings that forms take for values. */
  private static boolean needsARealStream(Class<?> type) {
    return type == ObjectStreamClass.class || IdentityHashMap.class.isAssignableFrom(type);
  }

  private static boolean isHadoops(Class<?> type) {
    return type.getName().startsWith("org.apache.hadoop.") && WritableMethods.covers(type);
  }

  private static @Nullable Form withHooks(Class<?> type) {
    return !type.isRecord() && Hooks.choosesItsOwnContent(type)
        ? new HookedForm(type, KryoRules.serialClass(type), Hooks.readResolve(type))
        : allFields(type, Hooks.readResolve(type));
  }

  private static @Nullable Form allFields(Class<?> type, @Nullable MethodHandle readResolve) {
    if (type.isRecord()) {
      return RecordForm.find(type, readResolve);
    }
    List<InstanceField> fields = new ArrayList<>();
    for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
      fields.addAll(0, keptFields(owner));
    }
    return new FieldForm(type, fields, KryoRules.constructor(type), readResolve);
  }

  /** In the order of their names, which is the order in which Java serialization meets them. */
  private static Collection<InstanceField> keptFields(Class<?> owner) {
    Map<String, InstanceField> fields = new TreeMap<>();
    for (InstanceField field : InstanceField.declaredBy(owner)) {
      if (!field.isTransient()) {
        fields.put(field.name(), field);
      }
    }
    return fields.values();
  }
}
