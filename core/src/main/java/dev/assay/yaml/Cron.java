package dev.assay.yaml;

import com.cronutils.model.CronType;
import com.cronutils.model.definition.CronDefinitionBuilder;
import com.cronutils.model.time.ExecutionTime;
import com.cronutils.parser.CronParser;
import dev.assay.error.AssayException;
import dev.assay.error.Names;
import java.net.URI;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Optional;

/** When a file is to be run, and whom to tell when that fails. */
public record Cron(String expression, ZoneId zone, Optional<URI> webhook) {
  /** Checks the form only, which spares a plain run the loading of the cron library. */
  public Cron {
    if (expression.strip().split("\\s+").length != 5) {
      throw invalid(expression);
    }
  }

  public static Cron read(YamlNode node) {
    if (node.isScalar()) {
      return node.placing(() -> of(node.text(), "UTC", Optional.empty()));
    }
    node.allowKeys("cron", "timezone", "webhook");
    return node.placing(
        () ->
            of(
                node.get("cron").text(),
                node.find("timezone").map(YamlNode::text).orElse("UTC"),
                node.find("webhook").map(YamlNode::text)));
  }

  public static Cron of(String expression, String zone, Optional<String> webhook) {
    if (webhook.isPresent()
        && !webhook.get().matches("https?://[^\\s\"<>{}|\\\\^`/]+[^\\s\"<>{}|\\\\^`]*")) {
      throw new AssayException("The webhook must be an http or https address.");
    }
    return new Cron(expression, zone(zone), webhook.map(URI::create));
  }

  public static ZoneId zone(String zone) {
    try {
      return ZoneId.of(zone);
    } catch (DateTimeException e) {
      throw new AssayException(
          "There is no time zone "
              + zone
              + "."
              + Names.didYouMean(zone, ZoneId.getAvailableZoneIds()),
          e);
    }
  }

  /**
   * The first time that is due after this one. Times are those of the wall clock: one that a clock
   * change skips runs when the clock has jumped, and one that it repeats runs once.
   */
  public Instant next(Instant after) {
    ExecutionTime times;
    try {
      times =
          ExecutionTime.forCron(
              new CronParser(CronDefinitionBuilder.instanceDefinitionFor(CronType.UNIX))
                  .parse(expression));
    } catch (IllegalArgumentException e) {
      throw invalid(expression);
    }
    boolean everyHour = expression.strip().split("\\s+")[1].equals("*");
    ZonedDateTime wall =
        LocalDateTime.ofInstant(after, zone).truncatedTo(ChronoUnit.MINUTES).atZone(ZoneOffset.UTC);
    while (true) {
      wall =
          times
              .nextExecution(wall)
              .orElseThrow(
                  () -> new AssayException("The schedule '" + expression + "' is never due."));
      Instant due =
          (everyHour
                  ? wall.toLocalDateTime()
                      .atOffset(zone.getRules().getOffset(after))
                      .toZonedDateTime()
                  : wall.toLocalDateTime().atZone(zone))
              .toInstant();
      if (due.isAfter(after)) {
        return due;
      }
    }
  }

  private static AssayException invalid(String expression) {
    return new AssayException(
        "'"
            + expression
            + "' is not a cron schedule. Give minute, hour, day, month and weekday, such as \"0 6 * * *\".");
  }
}
