package bulti.core.settings;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;

/** Finds the settings that Bulti's modules declare. */
public final class Catalogs {
  /** By name, since they lie in modules that depend on this one. A test keeps the list whole. */
  public static final List<String> NAMES =
      List.of(
          "bulti.core.settings.CoreSettings",
          "bulti.core.codec.CodecSettings",
          "bulti.io.read.InputSettings",
          "bulti.io.commit.OutputSettings",
          "bulti.core.transport.TransportSettings",
          "bulti.driver.remote.RemoteSettings",
          "bulti.driver.DriverSettings",
          "bulti.driver.scheduler.SchedulerSettings",
          "bulti.executor.task.TaskSettings",
          "bulti.executor.cache.MemorySettings",
          "bulti.ui.settings.UiSettings",
          "bulti.appmaster.YarnSettings",
          "bulti.submit.options.SubmitSettings");

  /** Families of settings whose keys go on with a name of the user's choosing. */
  public static final List<String> PREFIXES =
      List.of("spark.hadoop.", "spark.executorEnv.", "spark.yarn.appMasterEnv.");

  private Catalogs() {}

  /** The settings of one catalog; none if its module is not on the class path. */
  public static List<Setting<?>> declaredIn(String catalog) {
    List<Setting<?>> settings = new ArrayList<>();
    try {
      for (Field field : Class.forName(catalog).getDeclaredFields()) {
        if (field.getType() == Setting.class && Modifier.isStatic(field.getModifiers())) {
          field.setAccessible(true);
          settings.add((Setting<?>) field.get(null));
        }
      }
    } catch (ClassNotFoundException moduleAbsent) {
      return List.of();
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(catalog + " cannot be read", e);
    }
    return settings;
  }
}
