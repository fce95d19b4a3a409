package dev.assay.studio.page;

import dev.assay.project.ProjectStatus;
import dev.assay.studio.web.Links;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** A project's files in columns, each to the right of all that it follows. */
public final class ProjectGraph {
  private final List<List<ProjectStatus.NodeState>> columns = new ArrayList<>();
  private final Set<String> parameters = new TreeSet<>();

  ProjectGraph(ProjectStatus status) {
    Map<String, Integer> depths = new HashMap<>();
    for (ProjectStatus.NodeState state : status.nodes()) {
      int depth =
          state.node().after().stream()
              .mapToInt(file -> depths.getOrDefault(file, -1) + 1)
              .max()
              .orElse(0);
      depths.put(state.node().file(), depth);
      if (depth == columns.size()) {
        columns.add(new ArrayList<>());
      }
      columns.get(depth).add(state);
      parameters.addAll(state.node().parameters());
    }
    parameters.remove("run_date");
  }

  public List<List<ProjectStatus.NodeState>> columns() {
    return columns;
  }

  public Set<String> parameters() {
    return parameters;
  }

  /** The page on which a file is seen and changed. */
  public static String address(Links links, String file) {
    Links opened = links.turningTo(file);
    return opened.opensYaml() ? opened.firstPage() : links.turningTo("").to("/file", "path", file);
  }

  /** How a card is coloured: good, bad or warning. */
  public static String tone(ProjectStatus.NodeState state) {
    return state.last().filter(last -> !last.wentWell()).isPresent()
        ? "bad"
        : state.upToDate() ? "good" : "warning";
  }
}
