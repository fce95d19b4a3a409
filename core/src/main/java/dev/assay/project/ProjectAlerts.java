package dev.assay.project;

import dev.assay.alert.Alert;
import dev.assay.alert.Channel;
import dev.assay.alert.Notifier;
import dev.assay.error.AssayException;
import dev.assay.privacy.Failures;
import dev.assay.privacy.Privacy;
import dev.assay.session.Parameters;
import dev.assay.session.Session;
import dev.assay.yaml.ParamsBlock;
import dev.assay.yaml.YamlFile;
import dev.assay.yaml.YamlNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * The alerts about a build as a whole. Each file that runs sends its own; but after a mistake in
 * the project none runs, and then all their channels must hear of that.
 */
record ProjectAlerts(Session session, Path folder, List<Channel> channels) {
  BuildResult around(Supplier<BuildResult> build) {
    BuildResult result;
    try {
      result = build.get();
    } catch (AssayException e) {
      Alert broken = alert("error", List.of(Failures.masked(e, Privacy.NO_CELLS)));
      toFiles(broken);
      send(broken, channels, session.parameters());
      throw e;
    }
    toFiles(alert("done", List.of("The project builds again.")));
    List<String> lines = new ArrayList<>(List.of(result.summary()));
    result.nodes().stream()
        .filter(each -> !each.status().wentWell())
        .forEach(
            each ->
                lines.add(
                    each.node().file()
                        + ": "
                        + each.status().label()
                        + ". "
                        + each.sentence().masked(Privacy.NO_CELLS)));
    send(alert(result.status(), lines), channels, session.parameters());
    return result;
  }

  private Alert alert(String status, List<String> lines) {
    String name = String.valueOf(folder.toAbsolutePath().normalize().getFileName());
    return new Alert(name, "build", status, session.runDate(), lines, List.of());
  }

  private void toFiles(Alert alert) {
    for (Path file : Files.isDirectory(folder) ? Project.filesIn(folder) : List.<Path>of()) {
      try {
        if (Project.isYaml(file)) {
          YamlNode root = YamlFile.read(session.folder().allow(file));
          send(alert, Channel.listIn(root), ParamsBlock.of(root, session));
        }
      } catch (AssayException unreadable) {
        // The build's own error names this file.
      }
    }
  }

  private void send(Alert alert, List<Channel> to, Parameters parameters) {
    if (!to.isEmpty()) {
      new Notifier(session).send(alert, to, parameters);
    }
  }
}
