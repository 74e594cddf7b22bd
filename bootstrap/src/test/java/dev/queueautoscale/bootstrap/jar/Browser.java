package dev.queueautoscale.bootstrap.jar;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.openqa.selenium.By;
import org.openqa.selenium.NoSuchElementException;
import org.openqa.selenium.StaleElementReferenceException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/** A headless Chromium. It and its driver come from PATH, so that Selenium downloads neither. */
final class Browser implements AutoCloseable {
  private final ChromeDriver driver;

  Browser(Path profile) {
    ChromeOptions options =
        new ChromeOptions()
            .setBinary(onPath("chromium"))
            .addArguments(
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--disable-dev-shm-usage",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--window-size=1400,1000",
                "--user-data-dir=" + profile);
    if (System.getProperty("user.name").equals("root")) {
      options.addArguments("--no-sandbox");
    }
    options.setCapability(
        "goog:loggingPrefs", Map.of(LogType.BROWSER, "ALL", LogType.PERFORMANCE, "ALL"));
    driver =
        new ChromeDriver(
            new ChromeDriverService.Builder().usingDriverExecutable(onPath("chromedriver")).build(),
            options);
  }

  private static File onPath(String program) {
    return Stream.of(System.getenv("PATH").split(File.pathSeparator))
        .map(directory -> new File(directory, program))
        .filter(File::canExecute)
        .findFirst()
        .orElseThrow(() -> new IllegalStateException(program + " is not on PATH"));
  }

  void open(String url) {
    driver.get(url);
  }

  String address() {
    return driver.getCurrentUrl();
  }

  void back() {
    driver.navigate().back();
  }

  void reload() {
    driver.navigate().refresh();
  }

  /** A window can't be made as narrow as a phone, so the screen is emulated. */
  void resize(int width, int height) {
    driver.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", width < 600));
  }

  String evaluate(String expression) {
    return String.valueOf(driver.executeScript("return " + expression));
  }

  /** Whether all of it is within the screen, and none of its text is cut off. */
  boolean onScreen(String selector) {
    return Boolean.TRUE.equals(
        driver.executeScript(
            "const e = document.querySelector(arguments[0]), box = e.getBoundingClientRect();"
                + "return box.top >= 0 && box.bottom <= innerHeight && box.right <= innerWidth && e.scrollWidth <= e.offsetWidth",
            selector));
  }

  void hover(String selector) {
    new Actions(driver).moveToElement(driver.findElement(By.cssSelector(selector))).perform();
  }

  void hoverNearTheEnd(String selector) {
    WebElement element = driver.findElement(By.cssSelector(selector));
    new Actions(driver)
        .moveToElement(element)
        .moveByOffset(element.getSize().width / 2 - 2, 0)
        .perform();
  }

  /** From the middle to a quarter further. */
  void drag(String selector) {
    WebElement element = driver.findElement(By.cssSelector(selector));
    new Actions(driver)
        .clickAndHold(element)
        .moveByOffset(element.getSize().width / 4, 0)
        .release()
        .perform();
  }

  void matches(String selector, String pattern) {
    await().atMost(Stage.PATIENCE).untilAsserted(() -> assertThat(text(selector)).matches(pattern));
  }

  /** The visible text of all that matches. */
  String text(String selector) {
    return String.valueOf(
        driver.executeScript(
            "return [...document.querySelectorAll(arguments[0])].filter(e => e.checkVisibility({opacityProperty: true})).map(e => e.innerText).join('\\n')",
            selector));
  }

  void shows(String selector, String... texts) {
    await().atMost(Stage.PATIENCE).untilAsserted(() -> assertThat(text(selector)).contains(texts));
  }

  int count(String selector) {
    return driver.findElements(By.cssSelector(selector)).size();
  }

  /** A poll may replace the element between finding it and clicking, or have yet to bring it. */
  void click(By element) {
    await()
        .atMost(Stage.PATIENCE)
        .ignoreExceptionsMatching(
            e -> e instanceof StaleElementReferenceException || e instanceof NoSuchElementException)
        .untilAsserted(() -> driver.findElement(element).click());
  }

  void type(String selector, String text) {
    driver.findElement(By.cssSelector(selector)).sendKeys(text);
  }

  /** A digest of what a canvas shows. */
  int picture(String selector) {
    return String.valueOf(
            driver.executeScript(
                "return document.querySelector(arguments[0]).toDataURL()", selector))
        .hashCode();
  }

  /** The console's lines since the last call, which include refusals by the page's policy. */
  List<String> console() {
    return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
        .map(LogEntry::getMessage)
        .toList();
  }

  /** The URLs that web pages, as opposed to the browser's own, have asked for. */
  List<String> requests() throws JsonProcessingException {
    List<String> urls = new ArrayList<>();
    ObjectMapper json = new ObjectMapper();
    for (LogEntry entry : driver.manage().logs().get(LogType.PERFORMANCE)) {
      JsonNode event = json.readTree(entry.getMessage()).path("message");
      if (event.path("method").asText().equals("Network.requestWillBeSent")
          && event.at("/params/documentURL").asText().startsWith("http:")) {
        urls.add(event.at("/params/request/url").asText());
      }
    }
    return urls;
  }

  @Override
  public void close() {
    driver.quit();
  }
}
