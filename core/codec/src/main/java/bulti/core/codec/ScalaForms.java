package bulti.core.codec;

import bulti.core.reflect.InstanceField;
import bulti.core.reflect.ScalaObjects;
import java.io.Serializable;
import java.lang.invoke.MethodHandle;
import org.jspecify.annotations.Nullable;
import scala.Enumeration;
import scala.runtime.BoxedUnit;
import scala.runtime.ModuleSerializationProxy;

/**
 * Forms for those of Scala's classes whose fields or methods of serialization would be slow. Case
 * classes, options, larger tuples and the smallest sets and maps go by their fields.
 */
final class ScalaForms {
  private ScalaForms() {}

  static @Nullable Form find(Class<?> type, boolean kryo) {
    String name = type.getName();
    if (ScalaObjects.isObject(type)) {
      return staysSingle(type, kryo) ? new SingletonForm(ScalaObjects.instanceOf(type)) : null;
    } else if (name.startsWith("scala.collection.")) {
      return ScalaCollectionForm.find(type);
    } else if (name.startsWith("scala.Tuple") && name.endsWith("$sp")) {
      // Its elements are primitive fields of its own, and the inherited ones are always null.
      return new FieldForm(type, InstanceField.declaredBy(type), null, null);
    } else if (name.equals("scala.runtime.BoxedUnit")) {
      return new SingletonForm(BoxedUnit.UNIT);
    } else if (name.equals("scala.math.BigInt") || name.equals("scala.math.BigDecimal")) {
      return new ScalaNumberForm(type);
    }
    return Enumeration.Val.class.isAssignableFrom(type) && hasLibraryHooksAlone(type)
        ? new EnumerationValueForm(type)
        : null;
  }

  private static boolean staysSingle(Class<?> type, boolean kryo) {
    if (!Serializable.class.isAssignableFrom(type)) {
      return kryo;
    }
    MethodHandle writeReplace = Hooks.writeReplace(type);
    return type.getName().startsWith("scala.")
        || (writeReplace != null
            && Hooks.call(writeReplace, ScalaObjects.instanceOf(type))
                instanceof ModuleSerializationProxy);
  }

  private static boolean hasLibraryHooksAlone(Class<?> type) {
    for (Class<?> owner = type; owner != Enumeration.Val.class; owner = owner.getSuperclass()) {
      for (var method : owner.getDeclaredMethods()) {
        if (method.getName().equals("readResolve") || method.getName().equals("writeReplace")) {
          return false;
        }
      }
    }
    return true;
  }
}
