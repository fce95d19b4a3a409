package dev.assay.check.foreign;

import dev.assay.source.ReadOptions;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.type.Type;
import dev.assay.yaml.Cron;
import dev.assay.yaml.YamlNode;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A contract's logical types and formats, as types, reading options and patterns. */
final class OdcsTypes {
  private static final String OCTET = "(25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)";
  private static final String HEX = "[0-9a-fA-F]";
  private static final String LABEL = "[A-Za-z0-9]([A-Za-z0-9-]{0,61}[A-Za-z0-9])?";
  private static final String GROUPS = "(" + HEX + "{1,4}(:" + HEX + "{1,4}){0,6})?";
  private static final String DATE = "\\d{4}-\\d\\d-\\d\\d";

  /** The patterns of the formats of strings. */
  private static final Map<String, String> FORMATS =
      Map.of(
          "email", "[^@\\s]+@[^@\\s]+\\.[^@\\s]+",
          "uuid", HEX + "{8}(-" + HEX + "{4}){3}-" + HEX + "{12}",
          "uri", "[A-Za-z][A-Za-z0-9+.-]*:\\S+",
          "hostname", LABEL + "(\\." + LABEL + ")*\\.?",
          "ipv4", OCTET + "(\\." + OCTET + "){3}",
          "ipv6",
              HEX
                  + "{1,4}(:"
                  + HEX
                  + "{1,4}){7}|"
                  + GROUPS
                  + "::"
                  + GROUPS
                  + "(:?"
                  + OCTET
                  + "(\\."
                  + OCTET
                  + "){3})?",
          "byte", "([A-Za-z0-9+/]{4})*([A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?",
          "date", DATE,
          "date-time", DATE + "[Tt ]\\d\\d:\\d\\d:\\d\\d(\\.\\d+)?([Zz]|[+-]\\d\\d:\\d\\d)");

  /** A run of one letter, a quoted text, or any other character of a DateTimeFormatter pattern. */
  private static final Pattern PART = Pattern.compile("([A-Za-z])\\1*|'[^']*'|.");

  private OdcsTypes() {}

  static Optional<YamlNode> option(YamlNode property, String key) {
    return property
        .find("logicalTypeOptions")
        .filter(YamlNode::isMap)
        .flatMap(options -> options.find(key));
  }

  static String logicalType(YamlNode property) {
    return Schema.key(property.find("logicalType").map(YamlNode::text).orElse(""));
  }

  /** None for an object or an array. */
  static Optional<Type> of(YamlNode property) {
    return Optional.ofNullable(
        switch (logicalType(property)) {
          case "string" -> Type.STRING;
          case "integer" -> Type.INT64;
          case "number" -> Type.FLOAT64;
          case "boolean" -> Type.BOOL;
          case "time" -> Type.TIME;
          case "timestamp" -> moment(property);
          case "date" -> date(property);
          default -> null;
        });
  }

  static Optional<ZoneId> zone(YamlNode property) {
    return option(property, "defaultTimezone")
        .map(name -> name.placing(() -> Cron.zone(name.text())));
  }

  /** The order of day and month, where the table's formats agree on one. */
  static ReadOptions readOptions(OdcsTable table) {
    List<String> orders =
        table.properties().stream()
            .filter(property -> of(property).filter(Type::isTemporal).isPresent())
            .map(property -> letters(property).replaceAll("[^dMy]", "").toUpperCase(Locale.ROOT))
            .filter(order -> order.equals("DMY") || order.equals("MDY"))
            .distinct()
            .toList();
    return orders.size() == 1
        ? ReadOptions.of(Map.of("date-order", orders.get(0)))
        : ReadOptions.NONE;
  }

  static Optional<String> patternOfString(String format) {
    return Optional.ofNullable(FORMATS.get(Schema.key(format)));
  }

  /** The pattern of the texts that a DateTimeFormatter pattern gives, if its letters are known. */
  static Optional<String> patternOfTime(String format) {
    StringBuilder pattern = new StringBuilder();
    for (String part : PART.matcher(format).results().map(MatchResult::group).toList()) {
      int length = part.length();
      String piece =
          switch (part.charAt(0)) {
            case 'y', 'Y', 'u' -> length == 2 ? "\\d\\d" : "\\d{4}";
            case 'M', 'd', 'D', 'H', 'h', 'm', 's' ->
                length == 1 ? "\\d\\d?" : length == 2 ? "\\d\\d" : "\\pL+";
            case 'S' -> "\\d{" + length + "}";
            case 'a' -> "[AaPp][Mm]";
            case 'Z', 'X', 'x' -> "(Z|[+-]\\d\\d(:?\\d\\d)?)";
            case '[' -> "(";
            case ']' -> ")?";
            case 'T' -> "T";
            default ->
                part.matches("[A-Za-z]+")
                    ? null
                    : part.replace("'", "").replaceAll("\\p{Punct}", "\\\\$0");
          };
      if (piece == null) {
        return Optional.empty();
      }
      pattern.append(piece);
    }
    return Optional.of(pattern.toString());
  }

  /** Version 3.0 has no other type for times, so the format or the physical type tells them. */
  private static Type date(YamlNode property) {
    String physical = Schema.key(property.find("physicalType").map(YamlNode::text).orElse(""));
    String letters = letters(property);
    if (letters.isEmpty() ? physical.equals("time") : !letters.matches(".*[yYuM].*")) {
      return Type.TIME;
    }
    boolean hasTime = letters.isEmpty() ? physical.contains("time") : letters.matches(".*[Hh].*");
    return hasTime ? moment(property) : Type.DATE;
  }

  /** A time of a named zone, or in a format without an offset, is one of the wall clock. */
  private static Type moment(YamlNode property) {
    String letters = letters(property);
    boolean hasOffset =
        option(property, "timezone")
            .map(YamlNode::bool)
            .orElse(letters.isEmpty() ? zone(property).isEmpty() : letters.matches(".*[ZXx].*"));
    return hasOffset ? Type.TIMESTAMP : Type.DATETIME;
  }

  /** The first letter of each field of a property's format. */
  private static String letters(YamlNode property) {
    String format = option(property, "format").map(YamlNode::text).orElse("");
    return PART.matcher(format)
        .results()
        .map(part -> Objects.toString(part.group(1), ""))
        .collect(Collectors.joining());
  }
}
