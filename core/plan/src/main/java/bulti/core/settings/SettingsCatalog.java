package bulti.core.settings;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;

/** A class whose static fields declare settings. Its module lists it as a service. */
public interface SettingsCatalog {
  /** Families of settings whose keys go on with a name of the user's choosing. */
  List<String> PREFIXES =
      List.of("spark.hadoop.", "spark.executorEnv.", "spark.yarn.appMasterEnv.");

  /** The catalogs on the class path, each loaded when it is reached. */
  static Iterable<SettingsCatalog> all() {
    return ServiceLoader.load(SettingsCatalog.class, SettingsCatalog.class.getClassLoader());
  }

  default List<Setting<?>> settings() {
    List<Setting<?>> settings = new ArrayList<>();
    for (Field field : getClass().getDeclaredFields()) {
      if (field.getType() == Setting.class) {
        field.setAccessible(true);
        try {
          settings.add((Setting<?>) field.get(this));
        } catch (IllegalAccessException e) {
          throw new IllegalStateException(field + " cannot be read", e);
        }
      }
    }
    return settings;
  }
}
