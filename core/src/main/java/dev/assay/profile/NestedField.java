package dev.assay.profile;

import dev.assay.report.Json;
import java.util.Optional;

/**
 * A field inside nested values, such as {@code items[].sku}.
 *
 * @param absent the JSON objects that lack its key; other formats have no such thing
 */
public record NestedField(
    String path, long present, long nulls, long absent, Optional<ArrayShape> array) {
  /** The lengths of arrays, and the rows in which one array holds the same element twice. */
  public record ArrayShape(long shortest, long longest, long elements, long rowsWithRepeats) {}

  Json json() {
    Json json =
        Json.object()
            .put("path", path)
            .put("present", present)
            .put("null", nulls)
            .put("absent", absent);
    array.ifPresent(
        shape ->
            json.put("min_length", shape.shortest())
                .put("max_length", shape.longest())
                .put("elements", shape.elements())
                .put("rows_with_repeated_elements", shape.rowsWithRepeats()));
    return json;
  }
}
