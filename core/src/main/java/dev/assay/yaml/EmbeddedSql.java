package dev.assay.yaml;

import dev.assay.error.AssayException;
import dev.assay.error.Place;
import dev.assay.sql.Sql;
import dev.assay.sql.parse.Parser;
import dev.assay.sql.tree.Catalog;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Parameter;
import dev.assay.sql.tree.Query;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** Parses SQL inside a scalar, so that its nodes carry the lines and columns of the YAML file. */
final class EmbeddedSql {
  private final Site site;
  private final String value;

  EmbeddedSql(Site site, String value) {
    this.site = site;
    this.value = value;
  }

  Expr expr(Catalog tables) {
    Expr parsed = parse((text, place) -> new Parser(text, place, calling(tables)).expr());
    return Sql.bind(parsed, this::parameter);
  }

  Query query(Catalog tables) {
    Query parsed = parse((text, place) -> Sql.parseQuery(text, place, calling(tables)));
    return Sql.bind(parsed, this::parameter);
  }

  Stream<Expr> sortKeys() {
    return new Parser(value, site.place(), calling(Catalog.EMPTY))
        .sortKeys().stream().map(key -> Sql.bind(key, this::parameter));
  }

  private Catalog calling(Catalog tables) {
    return site.parameters().map(known -> known.routines().addedTo(tables)).orElse(tables);
  }

  private Optional<Parameter> parameter(String name) {
    return site.parameters().flatMap(known -> known.find(name));
  }

  /**
   * YAML folds lines and strips indentation, which moves every place. So the text is also parsed as
   * it is laid out in the file, and that tree is preferred when it is the same tree.
   */
  private <T> T parse(BiFunction<String, Place, T> parser) {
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
