package bulti.submit.yarn;

import bulti.appmaster.containers.FinalStatus;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;

/**
 * This JVM's applications whose contexts are closed, and which wait for their program's outcome.
 * Each still holds an ApplicationMaster, so they are few, and give way to one that finds no room.
 */
final class IdleApplications {
  private static final int MOST = 4;
  private static final FinalStatus GAVE_WAY =
      FinalStatus.unknown(
          "The context was closed, and its program went on with other contexts. The last of its applications has the outcome.");
  private static final Deque<ClientModeApplication> WAITING = new ConcurrentLinkedDeque<>();

  private IdleApplications() {}

  static void add(ClientModeApplication application) {
    WAITING.add(application);
    keepNewest(MOST);
  }

  static void remove(ClientModeApplication application) {
    WAITING.remove(application);
  }

  static void giveWay() {
    keepNewest(0);
  }

  private static void keepNewest(int count) {
    while (WAITING.size() > count) {
      ClientModeApplication oldest = WAITING.poll();
      if (oldest != null) {
        oldest.end(GAVE_WAY);
      }
    }
  }
}
