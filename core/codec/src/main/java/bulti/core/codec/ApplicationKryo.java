package bulti.core.codec;

import bulti.core.bytes.ByteOutput;
import bulti.core.closure.ResolvingInput;
import bulti.core.group.Group;
import bulti.core.module.EngineModule;
import bulti.core.reflect.ScalaObjects;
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
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Date;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objenesis.instantiator.ObjectInstantiator;
import org.objenesis.strategy.StdInstantiatorStrategy;
import scala.Tuple2;

/** Kryo as an application has set it up, and able to write what a modern JDK keeps closed. */
final class ApplicationKryo extends Kryo {
  /** Far from the numbers that users choose. These are part of the checkpoint format. */
  private static final int FIRST_OWN_ID = 16_000;

  private static final int BUFFER_BYTES = 4096;

  /** The JDK's classes that Kryo's own serializers restore whole. */
  static final Set<Class<?>> LEFT_TO_KRYO =
      Set.of(
          ArrayList.class,
          LinkedList.class,
          ArrayDeque.class,
          HashSet.class,
          LinkedHashSet.class,
          HashMap.class,
          BigInteger.class,
          BigDecimal.class,
          Date.class);

  private final Output output = new Output(BUFFER_BYTES);

  /** It reads from a copy, because Kryo writes to the bytes that it reads. */
  private final Input input = new Input(BUFFER_BYTES);

  private final InputBridge source = new InputBridge();
  private final KryoReferences references;
  private final TextTable texts;
  private final boolean firstFormat;
  private @Nullable ApplicationKryo untouched;
  private @Nullable Validations validations;
  private boolean hashOrder;

  private ApplicationKryo(
      Resolver resolver,
      KryoReferences references,
      ClassLoader loader,
      TextTable texts,
      boolean firstFormat) {
    super(resolver, references);
    this.references = references;
    this.texts = texts;
    this.firstFormat = firstFormat;
    setClassLoader(loader);
    setInstantiatorStrategy(new Instantiators());
    getFieldSerializerConfig().setIgnoreSyntheticFields(false);
    register(Tuple2.class, FIRST_OWN_ID);
    register(
        ClosureSerializer.Closure.class,
        firstFormat ? new KryoBridge() : new KryoCode.Lambdas(),
        FIRST_OWN_ID + 1);
    register(
        InvocationHandler.class,
        firstFormat ? new KryoBridge() : new KryoCode.Proxies(),
        FIRST_OWN_ID + 2);
    register(RepeatedText.class, new KryoTexts(texts), FIRST_OWN_ID + 3);
  }

  static ApplicationKryo create(
      Settings settings, ClassLoader loader, TextTable texts, boolean firstFormat) {
    Resolver resolver = new Resolver();
    ApplicationKryo kryo =
        new ApplicationKryo(resolver, new KryoReferences(), loader, texts, firstFormat);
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

  /** Returns whether the bytes may depend on a {@link HashOrder}. */
  boolean writeRecord(@Nullable Object record, ByteOutput out) {
    hashOrder = false;
    output.setOutputStream(new OutputBridge(out));
    writeClassAndObject(output, record);
    output.flush();
    output.setOutputStream(null);
    return hashOrder;
  }

  @Nullable Object readRecord(byte[] bytes, int from, int count) {
    input.setInputStream(source.redirect(bytes, from, count));
    try {
      Object record = readClassAndObject(input);
      if (validations != null) {
        validations.run();
      }
      return record;
    } catch (KryoException e) {
      if (e.getCause() instanceof ClassNotFoundException missing) {
        IOException explained = ResolvingInput.explainMissing(missing);
        throw new UncheckedIOException(explained.getMessage(), explained);
      }
      throw e;
    } finally {
      source.redirect(input.getBuffer(), 0, 0);
      validations = null;
    }
  }

  /** Whether the class is written otherwise than by a Kryo that no registrator has touched. */
  boolean isCustomized(Class<?> type) {
    if (untouched == null) {
      untouched =
          new ApplicationKryo(
              new Resolver(), new KryoReferences(), getClassLoader(), texts, firstFormat);
    }
    Serializer<?> own = getSerializer(type);
    Serializer<?> usual = untouched.getSerializer(type);
    return own.getClass() != usual.getClass()
        || (own instanceof FieldSerializer<?> fields
            && fields.getFields().length != ((FieldSerializer<?>) usual).getFields().length);
  }

  KryoReferences references() {
    return references;
  }

  Validations validations() {
    if (validations == null) {
      validations = new Validations();
    }
    return validations;
  }

  void noteHashOrder() {
    hashOrder = true;
  }

  void writeInPlaceOf(Object value, @Nullable Object standIn, Output target) {
    hashOrder = hashOrder || HashOrder.mayVary(value);
    references.whileReplacing(value, () -> writeClassAndObject(target, standIn));
  }

  @Override
  public void writeClassAndObject(Output target, @Nullable Object value) {
    hashOrder = hashOrder || HashOrder.mayVary(value);
    super.writeClassAndObject(target, value);
  }

  @Override
  public void writeObject(Output target, Object value) {
    hashOrder = hashOrder || HashOrder.mayVary(value);
    super.writeObject(target, value);
  }

  @Override
  @SuppressWarnings("rawtypes") // Kryo's signature.
  public void writeObject(Output target, Object value, Serializer serializer) {
    hashOrder = hashOrder || HashOrder.mayVary(value);
    super.writeObject(target, value, serializer);
  }

  @Override
  @SuppressWarnings("rawtypes") // Kryo's signature.
  public Serializer<?> getDefaultSerializer(Class type) {
    Serializer<?> usual = super.getDefaultSerializer(type);
    if (firstFormat) {
      return FirstKryoFormat.insteadOf(usual, type);
    }
    // Kryo nests its serializers of single classes. Any other was named by the application.
    Class<?> kind = usual.getClass();
    boolean builtIn =
        kind == CollectionSerializer.class
            || kind == MapSerializer.class
            || (kind.isMemberClass() && kind.getPackage() == MapSerializer.class.getPackage());
    return builtIn
            && !LEFT_TO_KRYO.contains(type)
            && !type.isArray()
            && !Enum.class.isAssignableFrom(type)
        ? Objects.requireNonNullElse(byTheRules(type), usual)
        : usual;
  }

  @Override
  @SuppressWarnings("rawtypes") // Kryo's signature.
  protected Serializer<?> newDefaultSerializer(Class type) {
    Serializer<?> own = firstFormat ? FirstKryoFormat.forUnknown(type) : byTheRules(type);
    return own != null ? own : super.newDefaultSerializer(type);
  }

  /** Null where Kryo's own choice stands. */
  private static @Nullable Serializer<?> byTheRules(Class<?> type) {
    Surrogate surrogate = Surrogates.find(type);
    if (surrogate != null) {
      return new KryoSurrogate(surrogate);
    } else if (type == Optional.class) {
      return new KryoOptional();
    } else if (type == Class.class) {
      return new KryoCode.Classes();
    } else if (ScalaObjects.isObject(type) && !Serializable.class.isAssignableFrom(type)) {
      return new KryoScalaObject();
    }
    return switch (KryoRules.treatmentOf(type)) {
      case AS_JAVA -> type.getName().startsWith("scala.Tuple") ? null : new KryoHooked(type);
      case HOOKS -> new KryoHooked(type);
      case PLAIN_COPY -> new KryoSurrogate(new PlainCopy());
      case FIELDS, KRYOS_OWN -> type.isRecord() ? new KryoComponents(type) : null;
    };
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
    try {
      Method method = type.getMethod("registerClasses", Kryo.class);
      if (constructor == null) {
        throw new NoSuchMethodException(type.getName() + "()");
      }
      method.setAccessible(true);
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

  /**
   * Kryo's own way to call a constructor fails for a class that is not public, unless the JVM opens
   * java.lang.
   */
  @SuppressWarnings({"rawtypes", "unchecked"}) // Kryo's signature.
  private static final class Instantiators extends DefaultInstantiatorStrategy {
    Instantiators() {
      super(new StdInstantiatorStrategy());
    }

    @Override
    public ObjectInstantiator<?> newInstantiatorOf(Class type) {
      Constructor<?> plain =
          Modifier.isPublic(type.getModifiers()) ? null : Hooks.plainConstructor(type);
      return plain == null ? super.newInstantiatorOf(type) : () -> Hooks.construct(plain);
    }
  }

  /** Where registration is required, requires it of the application's own classes. */
  private static final class Resolver extends DefaultClassResolver {
    boolean strict;

    @Override
    protected @Nullable Class<?> getTypeByName(String name) {
      Class<?> known =
          FirstKryoFormat.UNBOXED_GROUPS.contains(name) ? Group.class : super.getTypeByName(name);
      return known != null || !name.startsWith("bulti.") ? known : EngineModule.renamed(name);
    }

    @Override
    @SuppressWarnings("rawtypes") // Kryo's signature.
    public Registration registerImplicit(Class type) {
      Class<?> element = type;
      while (element.isArray()) {
        element = element.getComponentType();
      }
      if (strict && !isExempt(element) && getRegistration(element) == null) {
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

    /** A class that resolves itself may be the stand-in for one that is registered. */
    private static boolean isExempt(Class<?> type) {
      return KryoRules.isPlatform(type)
          || Surrogates.find(type) != null
          || Hooks.readResolve(type) != null;
    }
  }
}
