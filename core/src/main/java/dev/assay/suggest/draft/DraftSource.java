package dev.assay.suggest.draft;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.assay.profile.LoadedProfile;
import dev.assay.profile.finding.ColumnFacts;
import dev.assay.source.ReadOptions;
import dev.assay.source.SourceSpec;
import dev.assay.source.type.AgreedOptions;
import dev.assay.source.type.ColumnTyping;
import dev.assay.spelling.Cells;
import dev.assay.yaml.YamlText;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * The head of a draft: the source with today's inferences pinned, so tomorrow's file reads alike.
 */
public final class DraftSource {
  private final Map<String, Object> options = new LinkedHashMap<>();
  private final Map<String, String> types = new LinkedHashMap<>();

  DraftSource(LoadedProfile study, SourceSpec spec, Path file) {
    options.put("path", locationFrom(file, spec));
    options.putAll(spec.options().written());
    Set<String> missing = new TreeSet<>();
    Set<String> values = new HashSet<>();
    List<ColumnTyping> typings = new ArrayList<>();
    for (ColumnFacts column : study.facts().columns()) {
      ColumnTyping typing = column.typing();
      if (typing == null || !study.source().source().isText(column.name())) {
        continue;
      }
      types.put(column.name(), column.type().toString());
      typings.add(typing);
      column
          .written()
          .values()
          .forEach(text -> (typing.isMissing(text) ? missing : values).add(Cells.trim(text)));
    }
    pinSpelling(typings);
    missing.remove("");
    // One list serves every column, so it cannot hold a word that is a value in one of them.
    if (!missing.isEmpty() && Collections.disjoint(missing, values)) {
      options.putIfAbsent("missing", List.copyOf(missing));
    }
  }

  /** A point is not pinned, since it is what holds anyway. */
  private void pinSpelling(List<ColumnTyping> typings) {
    ReadOptions agreed = AgreedOptions.of(typings);
    (agreed.decimal().equals(Optional.of(',')) ? agreed : agreed.without("decimal"))
        .written()
        .forEach(options::putIfAbsent);
  }

  /** A source's location as a file in this folder would name it. */
  public static String locationFrom(Path file, SourceSpec spec) {
    if (!spec.isPath()) {
      return spec.location();
    }
    Path source = spec.base().resolve(spec.location()).toAbsolutePath().normalize();
    return requireNonNull(file.toAbsolutePath().normalize().getParent())
        .relativize(source)
        .toString()
        .replace(source.getFileSystem().getSeparator(), "/")
        .replaceFirst("^$", ".");
  }

  /** For a checks file, which states the types itself. */
  String withoutTypes() {
    return "assay: 1\n"
        + YamlText.block(
            Map.of("source", options.size() == 1 ? requireNonNull(options.get("path")) : options));
  }

  /** The types go several to a line, or those of a wide table would fill the first screens. */
  String withTypes() {
    if (types.isEmpty()) {
      return withoutTypes();
    }
    Map<String, Object> others = new LinkedHashMap<>(options);
    others.remove("types");
    List<String> lines = new ArrayList<>(List.of(""));
    types.forEach(
        (column, type) -> {
          String entry = YamlText.inline(column) + ": " + YamlText.inline(type) + ", ";
          int last = lines.size() - 1;
          if (!lines.get(last).isEmpty() && lines.get(last).length() + entry.length() > 88) {
            lines.add(entry);
          } else {
            lines.set(last, lines.get(last) + entry);
          }
        });
    String entries = lines.stream().map(String::strip).collect(joining("\n    "));
    return "assay: 1\n"
        + YamlText.block(Map.of("source", others))
        + "  types: {"
        + entries.substring(0, entries.length() - 1)
        + "}\n";
  }
}
