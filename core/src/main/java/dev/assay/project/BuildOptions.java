package dev.assay.project;

import java.util.List;
import java.util.function.Consumer;

/**
 * What a build takes from outside its project.
 *
 * @param select files or tables, each perhaps with {@code +} before or after it; none for all
 * @param all whether to build what is unchanged too
 * @param progress is told as each file ends
 */
public record BuildOptions(List<String> select, boolean all, Consumer<Advance> progress) {
  public static final BuildOptions DEFAULT = new BuildOptions(List.of(), false, progress -> {});

  /** One file has ended, and with it so many of all. */
  public record Advance(BuildResult.NodeResult ended, int done, int total) {}

  public BuildOptions selecting(String... names) {
    return new BuildOptions(List.of(names), all, progress);
  }

  public BuildOptions rebuildingAll() {
    return new BuildOptions(select, true, progress);
  }
}
