package dev.assay.studio.page;

import dev.assay.studio.web.Links;
import dev.assay.studio.work.Backend;
import dev.assay.studio.work.OpenTable;
import dev.assay.studio.work.TextFile;
import io.javalin.http.Context;
import java.util.List;

/**
 * What every page of an open table has above it.
 *
 * @param stamp the state of the source's files that the page was made from
 * @param readOtherwise the files that do not have the reading options that are being looked at
 */
public record PageHead(Links links, String stamp, List<String> readOtherwise) {
  public static PageHead of(Links links) {
    return new PageHead(links, "", List.of());
  }

  static PageHead of(Backend backend, Context request) {
    OpenTable table = backend.table(request);
    List<String> others =
        ReadingRoutes.readOtherwise(backend, table).stream().map(TextFile::name).toList();
    return new PageHead(table.links(), backend.stamp(table), others);
  }
}
