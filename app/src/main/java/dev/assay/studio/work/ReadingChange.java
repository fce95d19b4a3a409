package dev.assay.studio.work;

import dev.assay.source.ReadOptions;
import dev.assay.source.SourceSpec;
import dev.assay.yaml.YamlEdit;
import dev.assay.yaml.YamlText;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/**
 * The reading options that a tab has changed, and no others, so that whatever else the table's
 * files say, now or later, still holds. An option that was taken away has an empty Optional.
 */
public record ReadingChange(Map<String, Object> options) {

  /** From what {@link #text} gave. */
  public static ReadingChange of(String text) {
    Map<String, Object> options = new LinkedHashMap<>();
    if (!text.isEmpty()) {
      YamlEdit.of(text, Path.of("reading"))
          .root()
          .entries()
          .forEach(entry -> options.put(entry.key(), entry.value().rewritable()));
    }
    return new ReadingChange(options);
  }

  public static ReadingChange between(ReadOptions before, ReadOptions after) {
    Map<String, Object> old = before.written();
    Map<String, Object> now = after.written();
    Map<String, Object> options = new LinkedHashMap<>(now);
    options.entrySet().removeIf(option -> option.getValue().equals(old.get(option.getKey())));
    old.keySet()
        .forEach(
            name ->
                options.computeIfAbsent(
                    name, gone -> now.containsKey(gone) ? null : Optional.empty()));
    return new ReadingChange(options);
  }

  /** This and then another. */
  public ReadingChange and(ReadingChange other) {
    Map<String, Object> both = new LinkedHashMap<>(options);
    both.putAll(other.options);
    return new ReadingChange(both);
  }

  /** As much of it as chooses among the tables of a file. */
  public ReadingChange choosingTable() {
    Map<String, Object> part = new LinkedHashMap<>(options);
    part.keySet().retainAll(ReadOptions.CHOOSING_TABLE);
    return new ReadingChange(part);
  }

  public SourceSpec applyTo(SourceSpec source) {
    if (options.isEmpty()) {
      return source;
    }
    Map<String, Object> all = source.options().written();
    all.putAll(options);
    all.values().removeIf(Optional.class::isInstance);
    return source.withOptions(ReadOptions.of(all));
  }

  /** As YAML on one line; empty for no change. */
  public String text() {
    return options.isEmpty() ? "" : YamlText.inline(options);
  }
}
