package dev.assay.project;

import dev.assay.report.Document;
import dev.assay.report.Json;
import dev.assay.report.Report;
import dev.assay.report.TableColumn;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** A project's graph, in the order of its build, and how each file stands. */
public record ProjectStatus(List<NodeState> nodes) implements Report {
  /**
   * One file, and how its last build in this workspace ended.
   *
   * @param upToDate whether a build would leave it alone
   */
  public record NodeState(
      Node node, Optional<BuildResult.Status> last, Optional<Instant> built, boolean upToDate) {}

  @Override
  public Json json() {
    return Json.object()
        .put(
            "nodes",
            Json.array(
                nodes,
                state ->
                    state
                        .node()
                        .json()
                        .put("last", state.last().map(BuildResult.Status::label).orElse(null))
                        .put("built", state.built().orElse(null))
                        .put("up_to_date", state.upToDate())));
  }

  @Override
  public Document document() {
    Document.Builder page =
        Document.builder()
            .table(
                TableColumn.whole("file"),
                TableColumn.whole("last build"),
                TableColumn.whole("now"),
                TableColumn.text("after"));
    for (NodeState state : nodes) {
      page.row(
          state.node().file(),
          state.last().map(BuildResult.Status::label).orElse("never"),
          state.upToDate() ? "up to date" : "due",
          String.join(", ", state.node().after()));
    }
    return page.build();
  }
}
