package dev.assay.alert;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.Assay;
import dev.assay.error.AssayException;
import dev.assay.session.Settings;
import dev.assay.testing.Fixtures;
import dev.assay.workspace.Workspace;
import jakarta.mail.internet.MimeMessage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AlertsTest {
  private static final String UNFIT = "id,amount\n1,10.00\n1,1234.00\n";
  private static final String FIT = "id,amount\n1,10.00\n";

  @TempDir Path folder;
  private final List<String> warnings = new ArrayList<>();
  private LoopbackChat chat;

  @BeforeEach
  void start() throws IOException {
    chat = new LoopbackChat();
    Workspace.at(folder).close();
  }

  @AfterEach
  void stop() {
    chat.close();
  }

  private Assay open(Map<String, String> environment) {
    return Assay.open(
        new Settings()
            .directory(folder)
            .notifying()
            .environment(environment)
            .warnings(warnings::add));
  }

  private Path checks(String csv, String notify) {
    Fixtures.write(folder.resolve("t.csv"), csv);
    return Fixtures.write(
        folder.resolve("c.checks.yaml"),
        "assay: 1\nsource: t.csv\npurpose: <!channel> <users/all> & more\nkey: [id]\nmeasure: {sum: amount}\n"
            + "columns: {amount: {required: true}}\nnotify: "
            + notify
            + "\n");
  }

  private void check(String csv, String service) {
    try (Assay assay = open(Map.of("HOOK", chat.address(service)))) {
      assay.check(checks(csv, "[{" + service + ": '${env.HOOK}'}]"));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"slack", "teams", "google_chat", "webhook"})
  void eachServiceShowsTheReasonsWithTheirCountsAndMoney(String service) {
    check(UNFIT, service);

    assertThat(warnings).isEmpty();
    assertThat(chat.shown())
        .singleElement()
        .asString()
        .contains("c.checks.yaml is not fit", "duplicate_key:id: 1 row, touching 1,234.00.");
  }

  @Test
  void onlyAChangeOfStateIsSentAndRecoveryIsOne() {
    for (String csv : List.of(FIT, UNFIT, UNFIT + "1,5\n", UNFIT + "2,\n", FIT, FIT)) {
      check(csv, "webhook");
    }

    assertThat(chat.shown()).hasSize(3);
    assertThat(chat.shown().get(1)).contains("missing:amount");
    assertThat(chat.shown().get(2)).contains("has recovered");
  }

  @Test
  void aBusyServerIsTriedAgain() {
    chat.failNext(429, 503);
    check(UNFIT, "slack");

    assertThat(chat.shown()).hasSize(1);
    assertThat(warnings).isEmpty();
  }

  @Test
  void aFailedDeliveryShowsUntilALaterRunMakesItGood() {
    chat.failNext(404);
    check(UNFIT, "slack");

    assertThat(warnings)
        .singleElement()
        .asString()
        .contains("slack", "404")
        .doesNotContain("127.0.0.1");
    try (Assay assay = open(Map.of())) {
      assertThat(assay.history(Optional.empty(), Optional.empty()).undelivered())
          .isEqualTo(warnings);
      check(UNFIT, "slack");
      assertThat(chat.shown()).hasSize(1);
      assertThat(assay.history(Optional.empty(), Optional.empty()).undelivered()).isEmpty();
    }
  }

  @Test
  void aMissingSecretShowsWhileAllIsWellButOnlyWhenAlertsAreAskedFor() {
    Path file = checks(FIT, "[{slack: '${env.HOOK}'}]");
    try (Assay quiet =
            Assay.open(
                new Settings().directory(folder).environment(Map.of()).warnings(warnings::add));
        Assay assay = open(Map.of())) {
      assertThat(quiet.check(file).isFit()).isTrue();
      assertThat(warnings).isEmpty();
      assay.check(file);
    }
    assertThat(warnings).singleElement().asString().contains("HOOK is not set");
  }

  @Test
  void aRecipeThatItsChecksStopSendsTheirReasonsAndOneThatFailsItsError() {
    checks(UNFIT, "[]");
    String recipe =
        "{assay: 1, source: %s, steps: [], checks: c.checks.yaml, destination: out.csv, notify: [{slack: '"
            + chat.address("slack")
            + "'}]}";
    try (Assay assay = open(Map.of())) {
      for (String source : List.of("t.csv", "gone.csv")) {
        Path file = Fixtures.write(folder.resolve("r.recipe.yaml"), recipe.formatted(source));
        assertThatThrownBy(() -> assay.run(file)).isInstanceOf(AssayException.class);
      }
    }

    assertThat(chat.shown().get(0)).contains("was stopped", "1,234.00", "Nothing was published.");
    assertThat(chat.shown().get(1)).contains("'error'", "gone.csv");
  }

  @Test
  void anEmailGoesThroughTheServerThatTheEnvironmentNames() throws Exception {
    try (LoopbackMail mail = new LoopbackMail("kim@example.org", "p@ss");
        Assay wrong = open(Map.of("ASSAY_SMTP_URL", "smtp://kim:no@127.0.0.1:" + mail.port()));
        Assay assay =
            open(
                Map.of(
                    "ASSAY_SMTP_URL",
                    "smtp://kim%40example.org:p%40ss@127.0.0.1:" + mail.port()))) {
      Path file = checks(UNFIT, "[{email: [a@example.org, b@example.org]}]");
      wrong.check(file);
      assay.check(file);

      assertThat(warnings).singleElement().asString().contains("refused the user or password");
      assertThat(mail.envelope())
          .containsExactly(
              "MAIL FROM:<kim@example.org>", "RCPT TO:<a@example.org>", "RCPT TO:<b@example.org>");
      MimeMessage message =
          new MimeMessage(null, new ByteArrayInputStream(mail.message().getBytes(UTF_8)));
      assertThat(message.getSubject()).startsWith("Assay: c.checks.yaml is not fit");
      assertThat(message.getSentDate()).isNotNull();
      assertThat((String) message.getContent())
          .contains("• duplicate_key:id: 1 row, touching 1,234.00.");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "'[{slak: x}]', Did you mean slack",
    "'[{slack: hooks}]', https://",
    "'[{email: kim}]', takes an address"
  })
  void aMistakeInNotifyIsFoundWithoutSending(String notify, String words) {
    try (Assay assay = Assay.open(new Settings().directory(folder))) {
      assertThatThrownBy(() -> assay.check(checks(FIT, notify)))
          .hasMessageContaining("c.checks.yaml:7")
          .hasMessageContaining(words);
    }
  }
}
