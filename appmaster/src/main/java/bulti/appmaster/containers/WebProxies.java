package bulti.appmaster.containers;

import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.yarn.webapp.util.WebAppUtils;

/** Where YARN shows an application's web pages. */
public final class WebProxies {
  private WebProxies() {}

  /** One address for the stand-alone proxy, or else one for each ResourceManager. */
  public static List<String> of(Configuration configuration, String application) {
    String scheme = WebAppUtils.getHttpSchemePrefix(configuration);
    return WebAppUtils.getProxyHostsAndPortsForAmFilter(configuration).stream()
        .map(proxy -> scheme + proxy + "/proxy/" + application)
        .toList();
  }
}
