package dev.assay.spelling;

import dev.assay.spelling.NumberText.Trait;
import dev.assay.spelling.TemporalSpelling.Layout;
import dev.assay.sql.type.Type;
import java.time.ZoneOffset;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** How databases write the values of a type as text. */
public final class StoredSpellings {
  private StoredSpellings() {}

  /** Empty for a type that is not a number, a time or a truth. */
  public static Optional<Spelling> of(Type type) {
    Set<Trait> plain = EnumSet.noneOf(Trait.class);
    return Optional.ofNullable(
        switch (type.kind()) {
          case BOOL -> BoolSpelling.TRUE_OR_FALSE;
          case INT64 -> NumberSpelling.whole('.', plain);
          case NUMERIC ->
              NumberSpelling.decimal('.', plain, type.precision() - type.scale(), type.scale());
          case FLOAT64 -> NumberSpelling.floating('.', plain);
          case DATE -> times(type, TemporalSpelling.ISO_DATE, Stream.of(""));
          case TIME -> times(type, "", Stream.of(TemporalSpelling.ISO_TIME));
          case DATETIME -> moments(type, List.of(""));
          case TIMESTAMP -> moments(type, List.of("", "Z", "%Ez"));
          case STRING, BYTES, BIGNUMERIC, INTERVAL, JSON, GEOGRAPHY, ARRAY, STRUCT -> null;
        });
  }

  private static Spelling moments(Type type, List<String> zones) {
    return times(
        type,
        TemporalSpelling.ISO_DATE,
        Stream.of(" ", "T")
            .flatMap(gap -> zones.stream().map(zone -> gap + TemporalSpelling.ISO_TIME + zone)));
  }

  private static Spelling times(Type type, String date, Stream<String> times) {
    return new TemporalSpelling(
        type,
        times.map(time -> new Layout(date, time, false)).toList(),
        DateOrder.YMD,
        ZoneOffset.UTC);
  }
}
