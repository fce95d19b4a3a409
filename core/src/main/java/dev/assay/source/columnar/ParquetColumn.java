package dev.assay.source.columnar;

import dev.assay.engine.EngineException;
import dev.assay.engine.duckdb.DuckDbEngine;
import dev.assay.sql.Dialect;
import dev.assay.sql.function.DecimalTypes;
import dev.assay.sql.type.Supertypes;
import dev.assay.sql.type.Type;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One column across Parquet files, and the type that holds its values in all of them. */
public final class ParquetColumn {

  /** The column in some files that store it alike. */
  public record StoredColumn(String file, String scan, String name, String type) {
    public String value() {
      return Dialect.DUCKDB.identifier(name);
    }
  }

  private final DuckDbEngine engine;
  private final List<String> notices;
  private final String name;
  private List<StoredColumn> places;

  public ParquetColumn(List<StoredColumn> places, DuckDbEngine engine, List<String> notices) {
    this.places = places;
    this.engine = engine;
    this.notices = notices;
    name = places.get(0).name();
  }

  /** Whether its values in these files matter, which they do not if they are all NULL. */
  public boolean reads(StoredColumn place) {
    return places.contains(place);
  }

  public Type type() {
    if (!isAlike()) {
      // Writers give any type to a column without values.
      List<StoredColumn> filled =
          places.stream().filter(place -> has(place, place.value() + " IS NOT NULL")).toList();
      places = filled.isEmpty() ? places.subList(0, 1) : filled;
    }
    List<Type> types = places.stream().map(this::ownType).toList();
    Type joint = types.stream().reduce(ParquetColumn::join).orElseThrow();
    if (isAlike()) {
      return joint;
    }
    Type type =
        IntStream.range(0, places.size())
                .allMatch(i -> survives(places.get(i), types.get(i), joint))
            ? joint
            : Type.STRING;
    int other =
        IntStream.range(0, types.size())
            .filter(i -> !types.get(i).sameAs(types.get(0)))
            .findFirst()
            .orElse(0);
    if (other > 0 || !type.equals(joint)) {
      notices.add(
          "Column "
              + name
              + " is "
              + types.get(0)
              + " in "
              + places.get(0).file()
              + " and "
              + types.get(Math.max(1, other))
              + " in "
              + places.get(Math.max(1, other)).file()
              + ". It is read as "
              + type
              + ", which keeps every value.");
    }
    return type;
  }

  private boolean isAlike() {
    return places.stream().map(StoredColumn::type).distinct().count() == 1;
  }

  /** The stored type, with STRING where a value is beyond what GoogleSQL's type holds. */
  private Type ownType(StoredColumn place) {
    Type type = StoredType.of(place.type());
    String value = place.value();
    Type spelled = StoredType.of(place.type().replaceAll("TIMESTAMP_NS(?=$|[,)\\[])", "VARCHAR"));
    if (!spelled.equals(type)
        && has(
            place,
            type.isTemporal()
                ? "isfinite(" + value + ") AND epoch_ns(" + value + ") % 1000 != 0"
                : "regexp_matches(CAST(" + value + " AS VARCHAR), ':\\d\\d\\.\\d{7}')")) {
      notice("has times with nanoseconds, which DATETIME cannot hold");
      return spelled;
    }
    String beyond =
        place.type().equals("TIMESTAMP_NS")
            ? "isinf(" + value + ")"
            : value + " < '0001-01-01' OR " + value + " > '9999-12-31 23:59:59.999999'";
    if (type.isTemporal() && !type.is(Type.Kind.TIME) && has(place, beyond)) {
      notice("has dates outside the years 1 to 9999");
      return Type.STRING;
    }
    return type;
  }

  private void notice(String cause) {
    String notice = "Column " + name + " " + cause + ", so they are read as STRING.";
    if (!notices.contains(notice)) {
      notices.add(notice);
    }
  }

  /** Whether every value comes back the same from the joint type. */
  private boolean survives(StoredColumn place, Type own, Type joint) {
    if (joint.is(Type.Kind.STRING) || joint.equals(own)) {
      return true;
    }
    String back =
        "TRY_CAST("
            + StoredType.convert(place.value(), place.type(), joint)
            + " AS "
            + Dialect.DUCKDB.typeName(own)
            + ")";
    try {
      return !has(
          place,
          back + " IS DISTINCT FROM " + StoredType.convert(place.value(), place.type(), own));
    } catch (EngineException cannotConvert) {
      return false;
    }
  }

  private boolean has(StoredColumn place, String condition) {
    return !engine
        .nativeQuery("SELECT 1 FROM " + place.scan() + " WHERE " + condition + " LIMIT 1")
        .isEmpty();
  }

  /** The likeliest type for the values of two. Fields are matched by name. */
  private static Type join(Type first, Type second) {
    if (first.is(Type.Kind.ARRAY) && second.is(Type.Kind.ARRAY)) {
      return Type.array(join(first.element(), second.element()));
    }
    if (first.is(Type.Kind.STRUCT) && second.is(Type.Kind.STRUCT)) {
      Map<String, Type.Field> fields = new LinkedHashMap<>();
      Stream.concat(first.fields().stream(), second.fields().stream())
          .forEach(
              field ->
                  fields.merge(
                      field.name().toLowerCase(Locale.ROOT),
                      field,
                      (one, other) -> new Type.Field(one.name(), join(one.type(), other.type()))));
      return Type.struct(List.copyOf(fields.values()));
    }
    Type joint = Supertypes.of(first, second);
    return joint == null
        ? Type.STRING
        : joint.precision() > DecimalTypes.WIDEST
            ? Type.bigNumeric(DecimalTypes.WIDEST, joint.scale())
            : joint;
  }
}
