package org.apache.spark.launcher;

import java.io.Serializable;

/**
 * What a launcher and an application tell each other. Either end may be Spark's, so the names,
 * fields and serial versions are fixed.
 */
final class LauncherProtocol {
  private LauncherProtocol() {}

  static class Message implements Serializable {
    private static final long serialVersionUID = -5003164482046097355L;
  }

  static final class Hello extends Message {
    private static final long serialVersionUID = 9176922929317261517L;

    final String secret;
    final String sparkVersion;

    Hello(String secret, String sparkVersion) {
      this.secret = secret;
      this.sparkVersion = sparkVersion;
    }
  }

  static final class SetAppId extends Message {
    private static final long serialVersionUID = 1695274999092510280L;

    final String appId;

    SetAppId(String appId) {
      this.appId = appId;
    }
  }

  static final class SetState extends Message {
    private static final long serialVersionUID = -1192011395149543032L;

    final SparkAppHandle.State state;

    SetState(SparkAppHandle.State state) {
      this.state = state;
    }
  }

  static final class Stop extends Message {
    private static final long serialVersionUID = 1730868999917216513L;
  }
}
