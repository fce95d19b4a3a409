package dev.assay.yaml;

import dev.assay.error.AssayException;
import dev.assay.error.Place;
import java.util.function.BiFunction;

/** Parses SQL inside a scalar, so that its nodes carry the lines and columns of the YAML file. */
final class Embedded {
  private Embedded() {}

  /**
   * YAML folds lines and strips indentation, which moves every place. So the text is also parsed as
   * it is laid out in the file, and that tree is preferred when it is the same tree.
   */
  static <T> T parse(YamlNode.Site site, String value, BiFunction<String, Place, T> parser) {
    String laidOut = site.document().substring(site.span().start(), site.span().end());
    Place place = site.place();
    if (laidOut.startsWith("|") || laidOut.startsWith(">")) {
      laidOut = laidOut.substring(laidOut.indexOf('\n') + 1);
      place = new Place(place.file(), place.line() + 1, 1);
    } else if (laidOut.startsWith("\"") || laidOut.startsWith("'")) {
      laidOut = laidOut.substring(1, laidOut.length() - 1);
      place = new Place(place.file(), place.line(), place.column() + 1);
    }
    if (laidOut.equals(value)) {
      return parser.apply(value, place);
    }
    T meant;
    try {
      meant = parser.apply(value, place);
    } catch (AssayException failure) {
      try {
        var unused = parser.apply(laidOut, place);
      } catch (AssayException placed) {
        throw placed.problem().equals(failure.problem()) ? placed : failure;
      }
      throw failure;
    }
    try {
      T placed = parser.apply(laidOut, place);
      return placed.equals(meant) ? placed : meant;
    } catch (AssayException onlyAsLaidOut) {
      return meant;
    }
  }
}
