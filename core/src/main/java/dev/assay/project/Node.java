package dev.assay.project;

import dev.assay.report.Json;
import dev.assay.sql.tree.Schema;
import java.util.List;

/**
 * One file of a project. Files and tables are named from the project's folder.
 *
 * @param parameters those that its expressions and locations use
 * @param after the files that must go well before it runs: those that write or check what it reads
 */
public record Node(
    String file,
    Kind kind,
    List<String> reads,
    List<String> writes,
    List<String> after,
    List<String> parameters) {
  /** What sort of file it is. */
  public enum Kind {
    RECIPE,
    CHECKS,
    SQL
  }

  Json json() {
    return Json.object()
        .put("file", file)
        .put("kind", Schema.key(kind.name()))
        .put("reads", reads)
        .put("writes", writes)
        .put("after", after)
        .put("parameters", parameters);
  }
}
