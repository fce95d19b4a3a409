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
import dev.assay.suggest.LanguageModel;
import dev.assay.testing.Fixtures;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.TestInfo;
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
    if (browser != null) {
      return;
    }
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
    // One browser serves every class.
    Runtime.getRuntime().addShutdownHook(new Thread(playwright::close));
  }

  Settings settings() {
    return new Settings().directory(folder).confinedTo(List.of(folder));
  }

  Optional<LanguageModel> model() {
    return Optional.empty();
  }

  @BeforeEach
  void start() {
    studio = Studio.start(this::settings, model(), 0);
    page =
        browser
            .newContext(
                new Browser.NewContextOptions()
                    .setViewportSize(1440, 860)
                    .setPermissions(List.of("clipboard-read", "clipboard-write")))
            .newPage();
    page.onResponse(
        answer -> {
          if (answer.status() >= 500) {
            scriptErrors.add("A fault at " + answer.url());
          }
        });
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
  void stop(TestInfo test) {
    // A test whose server is not installed is skipped before it has a page.
    if (page == null) {
      return;
    }
    shoot("last-" + test.getTestMethod().orElseThrow().getName(), "endings");
    page.context().close();
    studio.close();
    assertThat(scriptErrors).isEmpty();
  }

  Path write(String name, String text) {
    return Fixtures.write(folder.resolve(name), text);
  }

  String read(String name) {
    try {
      return Files.readString(folder.resolve(name));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Opens a source or YAML file on the page where it begins. */
  void open(String location) {
    page.navigate(studio.address(Optional.of(location)));
  }

  Locator field(String label) {
    return page.getByLabel(label, new Page.GetByLabelOptions().setExact(true)).last();
  }

  /** Replaces the text of the last field with this label, which may be a code editor. */
  void fill(String label, String text) {
    field(label).waitFor();
    page.waitForFunction("() => !document.querySelector('textarea[data-code]:not([hidden])')");
    field(label).focus();
    page.keyboard().press("Control+A");
    if (text.isEmpty()) {
      page.keyboard().press("Delete");
    } else {
      page.keyboard().insertText(text);
    }
  }

  /** Waits until the page shows what the last edit saved. */
  void settle() {
    page.waitForFunction(
        "() => !document.querySelector('.saving, #steps.htmx-request, #verdict.htmx-request, #editor.htmx-request')");
  }

  /** Waits for a dialog of rows that says so much, and closes it. */
  void closeRows(String count) {
    see("#dialog .extent", count);
    button("Close").click();
  }

  /**
   * Requires that the page, at the width of a phone, shows these and needs no sideways scrolling.
   */
  void fitsAPhone(Locator... parts) {
    page.setViewportSize(390, 800);
    page.waitForFunction("() => document.documentElement.scrollWidth <= 390");
    for (Locator part : parts) {
      assertThat(part.boundingBox().x + part.boundingBox().width).isBetween(1.0, 390.0);
    }
    page.setViewportSize(1440, 860);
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

  /** Saves a picture at each width, if the property screenshots names a folder. */
  void shoot(String name) {
    shoot(name, "screenshots");
    if (System.getProperty("screenshots") != null) {
      page.setViewportSize(390, 1100);
      shoot(name + "-phone", "screenshots");
      page.setViewportSize(1440, 860);
    }
  }

  private void shoot(String name, String property) {
    Optional.ofNullable(System.getProperty(property))
        .ifPresent(
            out ->
                page.screenshot(new Page.ScreenshotOptions().setPath(Path.of(out, name + ".png"))));
  }
}
