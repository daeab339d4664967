package bulti.driver;

import bulti.core.settings.Settings;
import java.io.IOException;

/** Found by {@link java.util.ServiceLoader} when a driver starts. */
public interface ListenerProvider {
  /**
   * Registers the listeners that these settings ask for. Called on the thread that creates the
   * context, before the application has an id; what it throws stops the start.
   */
  void register(Settings settings, ListenerRegistry registry) throws IOException;
}
