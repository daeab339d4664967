package bulti.api;

import bulti.core.function.Rethrow;
import bulti.core.settings.Settings;
import bulti.driver.DriverSettings;
import bulti.driver.ListenerProvider;
import bulti.driver.ListenerRegistry;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkException;
import org.apache.spark.scheduler.SparkListenerInterface;

/** Adds the listeners of {@code spark.extraListeners} in time to hear the application start. */
public final class ExtraListeners implements ListenerProvider {
  @Override
  public void register(Settings settings, ListenerRegistry registry) {
    for (String name : settings.get(DriverSettings.EXTRA_LISTENERS)) {
      Loading.add(name, settings, registry);
    }
  }

  /** A class apart, so that an application without listeners loads none of their classes. */
  private static final class Loading {
    static void add(String name, Settings settings, ListenerRegistry registry) {
      try {
        Class<?> type = Class.forName(name, true, Thread.currentThread().getContextClassLoader());
        if (!SparkListenerInterface.class.isAssignableFrom(type)) {
          throw refuse(name, "It is no SparkListener.", new ClassCastException(name));
        }
        registry.add(new SparkListenerBridge((SparkListenerInterface) create(type, settings)));
      } catch (ClassNotFoundException e) {
        throw refuse(name, "It is not in the application's jars. Add its jar with --jars.", e);
      } catch (InvocationTargetException e) {
        throw refuse(
            name, "Its constructor threw " + e.getTargetException(), e.getTargetException());
      } catch (ReflectiveOperationException e) {
        throw refuse(name, "It needs a public constructor that takes a SparkConf, or nothing.", e);
      }
    }

    private static Object create(Class<?> type, Settings settings)
        throws ReflectiveOperationException {
      for (Constructor<?> constructor : type.getConstructors()) {
        if (constructor.getParameterCount() == 1
            && constructor.getParameterTypes()[0] == SparkConf.class) {
          SparkConf conf = new SparkConf(false);
          settings.values().forEach(conf::set);
          return constructor.newInstance(conf);
        }
      }
      return type.getConstructor().newInstance();
    }

    private static RuntimeException refuse(String name, String why, Throwable cause) {
      throw Rethrow.unchecked(
          new SparkException(
              "Exception when registering SparkListener "
                  + name
                  + " of spark.extraListeners. "
                  + why,
              cause));
    }
  }
}
