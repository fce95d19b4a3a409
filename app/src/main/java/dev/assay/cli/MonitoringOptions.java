package dev.assay.cli;

import dev.assay.session.Settings;
import picocli.CommandLine.Option;

/** The options that say which feed a command's run belongs to, and whether it sends alerts. */
final class MonitoringOptions {
  static final String FEED = "Save and compare the run under this name.";

  @Option(names = "--feed", order = 92, paramLabel = "NAME", description = FEED)
  String feed = "";

  @Option(
      names = "--notify",
      order = 93,
      description = "Send the alerts under notify, if the state has changed.")
  boolean notifies;

  void applyTo(Settings settings) {
    settings.feed(feed);
    if (notifies) {
      settings.notifying();
    }
  }
}
