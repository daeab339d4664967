package bulti.core.codec;

import bulti.core.group.Group;
import bulti.core.reflect.InstanceField;
import java.io.Externalizable;
import java.io.Serializable;
import java.lang.invoke.MethodHandle;
import java.lang.reflect.Proxy;
import java.util.AbstractCollection;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Gives a class a form only where that delivers what Java serialization, or Kryo, would. */
final class FormChooser {
  private final NumberedClasses classes;
  private final @Nullable KryoRecords kryo;

  FormChooser(NumberedClasses classes, @Nullable KryoRecords kryo) {
    this.classes = classes;
    this.kryo = kryo;
  }

  Form choose(Class<?> type) {
    if (kryo != null && kryo.isCustomized(type)) {
      return new NoForm(type);
    } else if (type.getName().equals("scala.Tuple2")) {
      return PairForm.INSTANCE;
    }
    Form form = special(type);
    if (form != null) {
      return form.numberedIn(classes);
    } else if (kryo != null && KryoRules.appliesTo(type)) {
      return numbered(type, asKryoWould(type));
    } else if (!Serializable.class.isAssignableFrom(type)) {
      return numbered(type, Writables.covers(type) ? new WritableForm(type) : null);
    }
    Form itself = numbered(type, asJavaWould(type));
    // A group in memory keeps its own class, and with it its numbers unboxed.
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
    } else if (!type.getName().startsWith("java.")) {
      return null;
    }
    Form form = CollectionForm.find(type);
    form = form != null ? form : MapForm.find(type, kryo != null);
    return form != null ? form : ValueForm.find(type);
  }

  private static @Nullable Form asJavaWould(Class<?> type) {
    if (type.isRecord()) {
      return RecordForm.find(type, Hooks.readResolve(type));
    } else if (type.isHidden()
        || Proxy.isProxyClass(type)
        || Externalizable.class.isAssignableFrom(type)) {
      return null;
    }
    List<InstanceField> fields = new ArrayList<>();
    Class<?> owner = type;
    for (; Serializable.class.isAssignableFrom(owner); owner = owner.getSuperclass()) {
      if (Hooks.choosesItsOwnContent(owner)) {
        return null;
      }
      fields.addAll(0, keptFields(owner));
    }
    if (owner == Object.class || owner == AbstractCollection.class) {
      return new FieldForm(type, fields, null, Hooks.readResolve(type));
    }
    var constructor = Hooks.superclassConstructor(type);
    return constructor == null
        ? null
        : new FieldForm(type, fields, constructor, Hooks.readResolve(type));
  }

  private static @Nullable Form asKryoWould(Class<?> type) {
    if (KryoRules.hasOwnSerializer(type)) {
      return null;
    } else if (type.isRecord()) {
      return RecordForm.find(type, null);
    } else if (type.getName().startsWith("org.apache.hadoop.") && Writables.covers(type)) {
      return new WritableForm(type);
    }
    List<InstanceField> fields = new ArrayList<>();
    for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
      fields.addAll(0, keptFields(owner));
    }
    // Kryo calls the constructor that takes no arguments, which shows only in transient fields.
    boolean allKept = fields.size() == InstanceField.allOf(type).size();
    return new FieldForm(type, fields, allKept ? null : Hooks.plainConstructor(type), null);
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
