package io.poolscope.http;

import static io.poolscope.harness.Child.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.File;
import java.util.Arrays;
import java.util.List;
import java.util.logging.Level;
import org.openqa.selenium.By;
import org.openqa.selenium.Dimension;
import org.openqa.selenium.NoSuchElementException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/** A headless Chromium. With both programs named, Selenium never runs its downloader. */
final class Browser implements AutoCloseable {
  private final ChromeDriver driver;

  /** Skips the calling test if Chromium is not installed. */
  Browser() {
    ChromeOptions options =
        new ChromeOptions()
            .setBinary(onPath("chromium"))
            .addArguments(
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
    if (System.getProperty("user.name").equals("root")) {
      options.addArguments("--no-sandbox");
    }
    driver =
        new ChromeDriver(
            new ChromeDriverService.Builder().usingDriverExecutable(onPath("chromedriver")).build(),
            options);
  }

  /** Loads the page afresh in a wide window, and forgets what earlier pages logged. */
  void open(Object url) {
    driver.get("about:blank");
    consoleErrors();
    resize(1280);
    driver.get(url.toString());
  }

  void resize(int width) {
    driver.manage().window().setSize(new Dimension(width, 900));
  }

  void reload() {
    driver.navigate().refresh();
  }

  String url() {
    return driver.getCurrentUrl();
  }

  /** Waits for an element. */
  WebElement find(By locator) {
    return eventually()
        .ignoreException(NoSuchElementException.class)
        .until(() -> driver.findElement(locator), found -> true);
  }

  WebElement find(String selector) {
    return find(By.cssSelector(selector));
  }

  void clickButton(String label) {
    find(By.xpath("//button[normalize-space()='" + label + "']")).click();
  }

  /** Types at whatever has the focus. */
  void press(CharSequence... keys) {
    new Actions(driver).sendKeys(keys).perform();
  }

  WebElement focused() {
    return driver.switchTo().activeElement();
  }

  /** The text of each match, all read at one moment. */
  List<String> texts(String selector) {
    Object texts =
        evaluate("[...document.querySelectorAll(arguments[0])].map(e => e.textContent)", selector);
    return ((List<?>) texts).stream().map(String.class::cast).toList();
  }

  /** Waits until the matches hold all of these between them. */
  void awaitText(String selector, String... parts) {
    eventually()
        .untilAsserted(() -> assertThat(String.join("\n", texts(selector))).contains(parts));
  }

  Object evaluate(String expression, Object... arguments) {
    return driver.executeScript("return " + expression, arguments);
  }

  /** Script errors, policy violations and failed requests since the last call. */
  List<String> consoleErrors() {
    return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
        .filter(entry -> entry.getLevel().intValue() >= Level.WARNING.intValue())
        .map(LogEntry::getMessage)
        .toList();
  }

  @Override
  public void close() {
    driver.quit();
  }

  private static File onPath(String program) {
    return Arrays.stream(System.getenv("PATH").split(File.pathSeparator))
        .map(directory -> new File(directory, program))
        .filter(File::canExecute)
        .findFirst()
        .orElseGet(() -> abort("put " + program + " on PATH to run the browser tests"));
  }
}
