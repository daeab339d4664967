package bulti.core.codec;

import bulti.core.bytes.ByteOutput;
import bulti.core.closure.ResolvingInput;
import bulti.core.settings.Setting;
import bulti.core.settings.Settings;
import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.KryoException;
import com.esotericsoftware.kryo.Registration;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import com.esotericsoftware.kryo.serializers.ClosureSerializer;
import com.esotericsoftware.kryo.serializers.CollectionSerializer;
import com.esotericsoftware.kryo.serializers.FieldSerializer;
import com.esotericsoftware.kryo.serializers.MapSerializer;
import com.esotericsoftware.kryo.util.DefaultClassResolver;
import com.esotericsoftware.kryo.util.MapReferenceResolver;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Date;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.objenesis.strategy.StdInstantiatorStrategy;
import scala.Tuple2;

/** Kryo as an application has set it up, and able to write what a modern JDK keeps closed. */
final class ApplicationKryo extends Kryo {
  /** Far from the numbers that users choose. These are part of the checkpoint format. */
  private static final int FIRST_OWN_ID = 16_000;

  private static final int BUFFER_BYTES = 4096;

  /** The JDK's classes that Kryo's own serializers restore whole. */
  private static final Set<Class<?>> LEFT_TO_KRYO =
      Set.of(
          ArrayList.class,
          LinkedList.class,
          ArrayDeque.class,
          HashSet.class,
          LinkedHashSet.class,
          TreeSet.class,
          HashMap.class,
          LinkedHashMap.class,
          TreeMap.class,
          BigInteger.class,
          BigDecimal.class,
          Date.class,
          Class.class);

  private final Output output = new Output(BUFFER_BYTES);

  /** It reads from a copy, because Kryo writes to the bytes that it reads. */
  private final Input input = new Input(BUFFER_BYTES);

  private final InputBridge source = new InputBridge();
  private @Nullable ApplicationKryo untouched;

  private ApplicationKryo(Resolver resolver, ClassLoader loader) {
    super(resolver, new MapReferenceResolver());
    setClassLoader(loader);
    setInstantiatorStrategy(new DefaultInstantiatorStrategy(new StdInstantiatorStrategy()));
    getFieldSerializerConfig().setIgnoreSyntheticFields(false);
    register(Tuple2.class, FIRST_OWN_ID);
    register(ClosureSerializer.Closure.class, new KryoBridge(), FIRST_OWN_ID + 1);
    register(InvocationHandler.class, new KryoBridge(), FIRST_OWN_ID + 2);
  }

  static ApplicationKryo create(Settings settings, ClassLoader loader) {
    Resolver resolver = new Resolver();
    ApplicationKryo kryo = new ApplicationKryo(resolver, loader);
    kryo.setReferences(settings.get(CodecSettings.KRYO_REFERENCE_TRACKING));
    for (String name : settings.get(CodecSettings.KRYO_CLASSES)) {
      kryo.register(kryo.load(name, CodecSettings.KRYO_CLASSES));
    }
    for (String name : settings.get(CodecSettings.KRYO_REGISTRATORS)) {
      kryo.runRegistrator(kryo.load(name, CodecSettings.KRYO_REGISTRATORS));
    }
    resolver.strict =
        settings.get(CodecSettings.KRYO_REGISTRATION_REQUIRED) || kryo.isRegistrationRequired();
    kryo.setRegistrationRequired(false);
    return kryo;
  }

  void writeRecord(@Nullable Object record, ByteOutput out) {
    output.setOutputStream(new OutputBridge(out));
    writeClassAndObject(output, record);
    output.flush();
    output.setOutputStream(null);
  }

  @Nullable Object readRecord(byte[] bytes, int from, int count) {
    input.setInputStream(source.redirect(bytes, from, count));
    try {
      return readClassAndObject(input);
    } catch (KryoException e) {
      if (e.getCause() instanceof ClassNotFoundException missing) {
        IOException explained = ResolvingInput.explainMissing(missing);
        throw new UncheckedIOException(explained.getMessage(), explained);
      }
      throw e;
    } finally {
      source.redirect(input.getBuffer(), 0, 0);
    }
  }

  /** Whether the class is written otherwise than by a Kryo that no registrator has touched. */
  boolean isCustomized(Class<?> type) {
    if (untouched == null) {
      untouched = new ApplicationKryo(new Resolver(), getClassLoader());
    }
    Serializer<?> own = getSerializer(type);
    Serializer<?> usual = untouched.getSerializer(type);
    return own.getClass() != usual.getClass()
        || (own instanceof FieldSerializer<?> fields
            && fields.getFields().length != ((FieldSerializer<?>) usual).getFields().length);
  }

  @Override
  @SuppressWarnings("rawtypes") // Kryo's signature.
  public Serializer<?> getDefaultSerializer(Class type) {
    Serializer<?> usual = super.getDefaultSerializer(type);
    boolean fromKryo = usual.getClass().getName().startsWith("com.esotericsoftware.");
    if (!fromKryo || type.isEnum() || !Serializable.class.isAssignableFrom(type)) {
      return usual;
    } else if (KryoRules.isPlatform(type)) {
      return LEFT_TO_KRYO.contains(type) || usual instanceof FieldSerializer
          ? usual
          : new KryoBridge();
    }
    // Kryo makes a collection empty and then adds to it, which an immutable one does not allow.
    boolean filled =
        usual.getClass() == CollectionSerializer.class || usual.getClass() == MapSerializer.class;
    return filled && Hooks.plainConstructor(type) == null ? new KryoBridge() : usual;
  }

  @Override
  @SuppressWarnings("rawtypes") // Kryo's signature.
  protected Serializer<?> newDefaultSerializer(Class type) {
    if (type.isRecord()) {
      return new KryoComponents(type);
    } else if (type == Optional.class) {
      return new KryoOptional();
    }
    boolean closed = KryoRules.isPlatform(type) || KryoRules.inheritsPlatformFields(type);
    return closed
            && Serializable.class.isAssignableFrom(type)
            && !type.getName().startsWith("scala.Tuple")
        ? new KryoBridge()
        : super.newDefaultSerializer(type);
  }

  private Class<?> load(String name, Setting<?> setting) {
    try {
      return ResolvingInput.findClass(name, getClassLoader());
    } catch (ClassNotFoundException e) {
      throw new IllegalArgumentException(
          setting.key() + " names " + name + ", which is not in the application's jars.", e);
    }
  }

  private void runRegistrator(Class<?> type) {
    var constructor = Hooks.plainConstructor(type);
    Class<?> contract = Ancestors.named(type, "org.apache.spark.serializer.KryoRegistrator");
    try {
      Method method = (contract != null ? contract : type).getMethod("registerClasses", Kryo.class);
      if (constructor == null) {
        throw new NoSuchMethodException(type.getName() + "()");
      }
      method.invoke(constructor.newInstance(), this);
    } catch (NoSuchMethodException e) {
      throw new IllegalArgumentException(
          CodecSettings.KRYO_REGISTRATORS.key()
              + " names "
              + type.getName()
              + ", which must be a KryoRegistrator with a constructor that takes no arguments.",
          e);
    } catch (ReflectiveOperationException e) {
      throw Hooks.unwrap(e);
    }
  }

  /** Where registration is required, requires it of the application's own classes. */
  private static final class Resolver extends DefaultClassResolver {
    boolean strict;

    @Override
    @SuppressWarnings("rawtypes") // Kryo's signature.
    public Registration registerImplicit(Class type) {
      Class<?> element = type;
      while (element.isArray()) {
        element = element.getComponentType();
      }
      if (strict && !KryoRules.isPlatform(element) && getRegistration(element) == null) {
        throw new IllegalArgumentException(
            "Class is not registered: "
                + element.getName()
                + ". Add it to "
                + CodecSettings.KRYO_CLASSES.key()
                + ", or turn "
                + CodecSettings.KRYO_REGISTRATION_REQUIRED.key()
                + " off.");
      }
      return super.registerImplicit(type);
    }
  }
}
