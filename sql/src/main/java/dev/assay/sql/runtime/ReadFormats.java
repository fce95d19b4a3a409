package dev.assay.sql.runtime;

import dev.assay.sql.type.Type.Kind;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;

/** What formats were read as, since each row of a query brings the same few. */
final class ReadFormats<T> {
  private static final int MOST = 1000;

  private record Key(String format, Kind kind) {}

  private final Map<Key, T> known = new ConcurrentHashMap<>();

  T of(String format, Kind kind, BiFunction<String, Kind, T> reader) {
    if (known.size() > MOST) {
      known.clear();
    }
    return known.computeIfAbsent(new Key(format, kind), key -> reader.apply(format, kind));
  }
}
