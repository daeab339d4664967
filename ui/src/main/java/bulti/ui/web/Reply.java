package bulti.ui.web;

import java.util.Map;

/** The answer to a request. */
record Reply(int status, Map<String, String> headers, String body) {
  private static final String TYPE = "content-type";

  static Reply text(int status, String words) {
    return new Reply(status, Map.of(TYPE, "text/plain; charset=utf-8"), words + "\n");
  }

  static Reply html(int status, String page) {
    return new Reply(status, Map.of(TYPE, "text/html; charset=utf-8"), page);
  }

  static Reply json(String document) {
    return new Reply(200, Map.of(TYPE, "application/json"), document);
  }

  static Reply redirect(String address) {
    return new Reply(302, Map.of("location", address), "");
  }
}
