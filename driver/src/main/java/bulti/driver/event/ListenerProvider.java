package bulti.driver.event;

import bulti.core.settings.Settings;
import java.io.IOException;
import java.util.List;

/** Found by {@link java.util.ServiceLoader} when a driver starts. */
public interface ListenerProvider {
  /**
   * The listeners that these settings ask for. Called on the thread that creates the context,
   * before the application has an id; what it throws stops the start.
   */
  List<Listener> listenersFor(Settings settings) throws IOException;
}
