package dev.assay.studio;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.options.AriaRole;
import dev.assay.session.Settings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A studio on a folder of its own, and a page of real Chromium that has been let in. */
abstract class BrowserSuite {
  private static Playwright playwright;
  private static Browser browser;
  @TempDir Path folder;
  Studio studio;
  Page page;
  private final List<String> scriptErrors = new ArrayList<>();

  @BeforeAll
  static void launch() {
    Optional<Path> chromium =
        Stream.of(System.getenv("PATH").split(java.io.File.pathSeparator))
            .flatMap(
                bin ->
                    Stream.of("chromium", "chromium-browser", "google-chrome")
                        .map(name -> Path.of(bin, name)))
            .filter(Files::isExecutable)
            .findFirst();
    if (chromium.isEmpty() && System.getenv("ASSAY_SKIP_NOTHING") == null) {
      System.err.println("No Chromium is on the PATH, so the browser tests are skipped.");
    }
    assumeTrue(chromium.isPresent() || System.getenv("ASSAY_SKIP_NOTHING") != null);
    playwright =
        Playwright.create(
            new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));
    browser =
        playwright
            .chromium()
            .launch(
                new BrowserType.LaunchOptions()
                    .setExecutablePath(chromium.orElseThrow())
                    .setArgs(List.of("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")));
  }

  @AfterAll
  static void quit() {
    if (playwright != null) {
      playwright.close();
    }
  }

  @BeforeEach
  void start() {
    studio =
        Studio.start(
            () -> new Settings().directory(folder).confinedTo(List.of(folder)),
            Optional.empty(),
            0);
    page =
        browser
            .newContext(
                new Browser.NewContextOptions()
                    .setViewportSize(1440, 860)
                    .setPermissions(List.of("clipboard-read", "clipboard-write")))
            .newPage();
    page.setDefaultTimeout(Integer.getInteger("patience", 30_000));
    page.onPageError(scriptErrors::add);
    page.onConsoleMessage(
        message -> {
          if (message.text().contains("Content Security Policy")) {
            scriptErrors.add(message.text());
          }
        });
  }

  @AfterEach
  void stop() {
    page.context().close();
    studio.close();
    assertThat(scriptErrors).isEmpty();
  }

  Locator button(String name) {
    return page.getByRole(
        AriaRole.BUTTON, new Page.GetByRoleOptions().setName(name).setExact(true));
  }

  static void click(Locator within, String button) {
    within
        .getByRole(AriaRole.BUTTON, new Locator.GetByRoleOptions().setName(button).setExact(true))
        .click();
  }

  void follow(String link) {
    page.getByRole(AriaRole.LINK, new Page.GetByRoleOptions().setName(link).setExact(true)).click();
  }

  /** Waits until the first element that the selector finds with this text is there. */
  Locator see(String selector, String text) {
    Locator found =
        page.locator(selector).filter(new Locator.FilterOptions().setHasText(text)).first();
    found.waitFor();
    return found;
  }

  /** Saves a picture, if the property screenshots names a folder. */
  void shoot(String name) {
    Optional.ofNullable(System.getProperty("screenshots"))
        .ifPresent(
            out ->
                page.screenshot(new Page.ScreenshotOptions().setPath(Path.of(out, name + ".png"))));
  }
}
