package dev.assay.recipe.plan;

import dev.assay.source.SourceSpec;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/** Gives each source of a recipe a plain name of its own, for SQL that is printed or stored. */
public final class SourceNames {
  private final Map<String, SourceSpec> sources = new LinkedHashMap<>();

  /** The name of a source's file, folder or table. */
  public static String plain(String location) {
    String[] parts =
        location
            .replaceFirst("/?[^/]*[*?].*", "")
            .replaceFirst("(?i)(\\.(csv|tsv|txt|jsonl?|ndjson|parquet|xlsx|gz|zip))+$", "")
            .split("[/\\\\.#]");
    String name = parts.length == 0 ? "" : parts[parts.length - 1].replaceAll("\\W+", "_");
    return name.matches("[A-Za-z].*") ? name : "data" + name;
  }

  public String of(SourceRows source) {
    SourceSpec spec = source.spec();
    String name = plain(source.shown());
    for (int copy = 2; !sources.computeIfAbsent(name, key -> spec).equals(spec); copy++) {
      name = plain(source.shown()) + "_" + copy;
    }
    return name;
  }

  public Map<String, SourceSpec> all() {
    return Collections.unmodifiableMap(sources);
  }
}
