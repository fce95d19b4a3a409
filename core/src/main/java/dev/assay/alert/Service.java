package dev.assay.alert;

import dev.assay.report.Json;
import java.util.List;
import java.util.Locale;

/** Where an alert can go, each with the form that it accepts. */
public enum Service {
  SLACK,
  TEAMS,
  GOOGLE_CHAT,
  WEBHOOK,
  EMAIL;

  /** Google Chat refuses more than 4,096 characters, and Slack cuts long messages up. */
  private static final int LONGEST_CHAT = 3500;

  /** Its key under {@code notify}. */
  public String key() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** What is posted to it. */
  Json payload(Alert alert) {
    return switch (this) {
      case SLACK ->
          chat(alert.text().replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;"));
      // It has no escape for the brackets of a mention, and refuses any field that it does not
      // know.
      case GOOGLE_CHAT -> chat(alert.text().replaceAll("<(?=\\p{L})", "< "));
      case TEAMS -> card(alert);
      case WEBHOOK, EMAIL ->
          Json.object()
              .put("name", alert.name())
              .put("job", alert.job())
              .put("status", alert.status())
              .put("run_date", alert.day())
              .put("recovered", alert.isWell())
              .put("text", alert.text())
              .put("reasons", Json.array(alert.reasons(), Alert.Item::figures));
    };
  }

  private static Json chat(String text) {
    boolean cut = text.codePointCount(0, text.length()) > LONGEST_CHAT;
    return Json.object()
        .put(
            "text", cut ? text.substring(0, text.offsetByCodePoints(0, LONGEST_CHAT)) + "…" : text);
  }

  /** A workflow of Teams answers success to anything, and posts only an Adaptive Card. */
  private static Json card(Alert alert) {
    Json blocks = Json.array();
    blocks.add(
        block(alert.title())
            .put("weight", "Bolder")
            .put("color", alert.isWell() ? "Good" : "Attention"));
    alert.body().forEach(line -> blocks.add(block(line)));
    Json card =
        Json.object()
            .put("$schema", "http://adaptivecards.io/schemas/adaptive-card.json")
            .put("type", "AdaptiveCard")
            .put("version", "1.2")
            .put("body", blocks);
    Json attachment =
        Json.object()
            .put("contentType", "application/vnd.microsoft.card.adaptive")
            .put("contentUrl", null)
            .put("content", card);
    return Json.object().put("type", "message").put("attachments", List.of(attachment));
  }

  private static Json block(String line) {
    // The space keeps a name from becoming a Markdown link.
    return Json.object()
        .put("type", "TextBlock")
        .put("text", line.replace("](", "] ("))
        .put("wrap", true);
  }
}
