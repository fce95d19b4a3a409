package dev.assay.yaml;

import dev.assay.error.Place;
import dev.assay.session.Parameters;
import java.nio.file.Path;
import java.util.Optional;

/**
 * Where a node was written, and what it can see from there.
 *
 * @param document the whole text of its file
 * @param label what errors call it
 */
record Site(
    Path file,
    String document,
    String label,
    Place place,
    Span span,
    Optional<Parameters> parameters) {
  Site with(Parameters inScope) {
    return new Site(file, document, label, place, span, Optional.of(inScope));
  }
}
