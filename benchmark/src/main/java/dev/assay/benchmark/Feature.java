package dev.assay.benchmark;

import dev.assay.Assay;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * One piece of work, whose files are ready, as each interface asks for it.
 *
 * @param onPage none if the studio has no page for it
 * @param proof GoogleSQL that fails unless the work was done, since a page shows a failure as text
 */
record Feature(
    List<String> command,
    Consumer<Assay> call,
    Optional<Consumer<StudioClient>> onPage,
    Optional<String> proof) {
  static Feature of(Consumer<Assay> call, String... command) {
    return new Feature(List.of(command), call, Optional.empty(), Optional.empty());
  }

  Feature onPage(Consumer<StudioClient> requests) {
    return new Feature(command, call, Optional.of(requests), proof);
  }

  Feature leaving(int rows, String table) {
    String count = "ASSERT (SELECT COUNT(*) FROM `" + table + "`) = " + rows + "; SELECT 1";
    return new Feature(command, call, onPage, Optional.of(count));
  }
}
