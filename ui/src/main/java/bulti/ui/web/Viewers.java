package bulti.ui.web;

import bulti.core.settings.Setting;
import bulti.core.settings.Settings;
import bulti.ui.settings.UiSettings;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.security.UserGroupInformation;

/** The application's owner, and those whom its settings list. */
record Viewers(Settings settings, String owner) {
  private static final String ANYONE = "*";

  /**
   * Whether all others are refused. If not, they see everything but users' keys.
   *
   * @param identified whether visitors have had to prove their names, which makes it the default
   */
  boolean areEnforced(boolean identified) {
    return settings.isSet(UiSettings.ACLS) ? settings.get(UiSettings.ACLS) : identified;
  }

  boolean areEveryone() {
    return listed(UiSettings.VIEWERS, UiSettings.ADMINS).contains(ANYONE)
        || listed(UiSettings.VIEWER_GROUPS, UiSettings.ADMIN_GROUPS).contains(ANYONE);
  }

  boolean includes(String user) {
    Set<String> users = listed(UiSettings.VIEWERS, UiSettings.ADMINS);
    Set<String> groups = listed(UiSettings.VIEWER_GROUPS, UiSettings.ADMIN_GROUPS);
    return !user.isEmpty()
        && (user.equals(owner)
            || users.contains(user)
            || (!groups.isEmpty() && !Collections.disjoint(groups, groupsOf(user))));
  }

  private Set<String> listed(Setting<List<String>> viewers, Setting<List<String>> administrators) {
    Set<String> names = new HashSet<>(settings.get(viewers));
    names.addAll(settings.get(administrators));
    return names;
  }

  private static Set<String> groupsOf(String user) {
    return UserGroupInformation.createRemoteUser(user).getGroupsSet();
  }
}
