package dev.assay.sql.function;

import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import java.util.List;
import java.util.function.Function;

/**
 * The bodies that depend on their arguments' types or values, which the table names with an at
 * sign.
 */
final class Bodies {
  private Bodies() {}

  static Function<Lowering, String> named(String name) {
    return switch (name) {
      case "castText" -> Casts::lower;
      case "trusted" ->
          call ->
              call.type().is(Kind.TIME)
                  ? Casts.lower(
                      call.with("CAST", Type.TIME, List.of(Type.STRING), List.of(call.argument(0)))
                          .safely())
                  : call.fill("TRY_CAST({0} AS {type})");
      case "compare" -> Conditionals::compare;
      case "between" -> Conditionals::between;
      case "in" -> Conditionals::in;
      case "element" -> Conditionals::element;
      case "float" -> Floats::arithmetic;
      case "roundFloat" -> Floats::round;
      case "decimal" -> Decimals::arithmetic;
      case "roundDecimal" -> Decimals::round;
      case "like" -> Strings::like;
      case "contains" -> Strings::containsSubstring;
      case "regex" -> Strings::regex;
      case "format" -> Strings::format;
      case "split" -> Strings::split;
      case "trim" -> Strings::trim;
      case "jsonValue" -> Strings::jsonValue;
      case "toJson" -> Strings::toJson;
      case "convert" -> Dates::convert;
      case "combine" -> Dates::combine;
      case "extract" -> Dates::extract;
      case "add" -> Dates::add;
      case "difference" -> Dates::difference;
      case "truncate" -> Dates::truncate;
      case "sinceEpoch" -> Dates::sinceEpoch;
      case "fromEpoch" -> Dates::fromEpoch;
      case "series" -> Dates::series;
      case "parse" -> DateFormats::parse;
      case "formatMoment" -> DateFormats::format;
      case "average" -> Aggregates::average;
      case "collect" -> Aggregates::collect;
      case "quantiles" -> Aggregates::quantiles;
      case "percentile" -> Aggregates::percentile;
      default -> throw new IllegalArgumentException("No body " + name);
    };
  }
}
