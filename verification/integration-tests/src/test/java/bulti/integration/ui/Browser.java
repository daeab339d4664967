package bulti.integration.ui;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.openqa.selenium.By;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;

/**
 * Headless Chromium, which can reach this machine alone. Screenshots land in target/screenshots.
 */
final class Browser implements AutoCloseable {
  private final ChromeDriver driver;

  Browser() {
    ChromeOptions options = new ChromeOptions().setBinary(onPath("chromium"));
    options.addArguments(
        "--headless",
        "--disable-gpu",
        "--hide-scrollbars",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--no-proxy-server",
        "--window-size=1320,1180",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.*");
    if (System.getProperty("user.name").equals("root")) {
      options.addArguments("--no-sandbox");
    }
    driver =
        new ChromeDriver(
            new ChromeDriverService.Builder().usingDriverExecutable(onPath("chromedriver")).build(),
            options);
  }

  private static File onPath(String program) {
    return Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
        .map(folder -> new File(folder, program))
        .filter(File::canExecute)
        .findFirst()
        .orElseThrow(() -> new AssertionError(program + " is not on the PATH."));
  }

  void open(String address) {
    driver.get(address);
  }

  String address() {
    return driver.getCurrentUrl();
  }

  String title() {
    return driver.getTitle();
  }

  /** What a reader sees. */
  String text() {
    return driver.findElement(By.tagName("body")).getText();
  }

  List<WebElement> visible(String selector) {
    String script =
        "return [...document.querySelectorAll(arguments[0])].filter(e => e.getClientRects().length)";
    return ((List<?>) driver.executeScript(script, selector))
        .stream().map(WebElement.class::cast).toList();
  }

  /** Clicks the first visible link that has these words. */
  void click(String words) {
    visible("a").stream()
        .filter(link -> link.getText().contains(words))
        .findFirst()
        .orElseThrow(() -> new AssertionError("No link says " + words + ":\n" + text()))
        .click();
  }

  /** Where the first link with these words leads, read in one step since the page may reload. */
  String target(String words) {
    return (String)
        driver.executeScript(
            "return [...document.links].find(a => a.textContent.includes(arguments[0])).href",
            words);
  }

  void resize(int width) {
    driver.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", 2400, "deviceScaleFactor", 1, "mobile", false));
  }

  /** The page's scripts, images and other things that it loaded. */
  long foreignParts() {
    return (Long)
        driver.executeScript(
            "return document.querySelectorAll('script, img').length + performance.getEntriesByType('resource').length");
  }

  void photograph(String name) throws IOException {
    Path folder = Files.createDirectories(Path.of("target/screenshots"));
    Files.write(folder.resolve(name + ".png"), driver.getScreenshotAs(OutputType.BYTES));
  }

  @Override
  public void close() {
    driver.quit();
  }
}
