package dev.assay.project;

import dev.assay.report.CellException;
import dev.assay.report.Text;
import java.util.List;

/** All that is wrong with a project's files, a line each. */
final class ProjectMistakes extends CellException {
  private static final long serialVersionUID = 1;

  ProjectMistakes(List<Text> lines) {
    super(Text.join("\n", lines));
  }

  @Override
  public List<String> lines() {
    return getMessage().lines().toList();
  }
}
