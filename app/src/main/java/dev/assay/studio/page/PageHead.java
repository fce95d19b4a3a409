package dev.assay.studio.page;

import dev.assay.error.AssayException;
import dev.assay.session.ParameterText;
import dev.assay.studio.web.Links;
import dev.assay.studio.work.Backend;
import dev.assay.studio.work.OpenTable;
import dev.assay.studio.work.TextFile;
import io.javalin.http.Context;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * What every page of an open table has above it.
 *
 * @param stamp the state of the source's files that the page was made from
 * @param declared the parameters of the table's files
 */
public record PageHead(Links links, String stamp, Banners banners, List<ParameterText> declared) {
  /** A line of the form for parameters. {@code otherwise} says what holds if it is left blank. */
  public record ParameterLine(String name, String value, String otherwise) {}

  public static PageHead of(Links links) {
    return new PageHead(links, "", Banners.NONE, List.of());
  }

  static PageHead of(Backend backend, Context request) {
    OpenTable table = backend.table(request);
    return new PageHead(
        table.links(),
        backend.stamp(table),
        Banners.of(backend, table),
        Stream.of(backend.recipe(table), backend.checks(table))
            .flatMap(file -> declaredIn(backend, file))
            .toList());
  }

  /** A broken file declares none, and the page that needs it shows the mistake. */
  private static Stream<ParameterText> declaredIn(Backend backend, TextFile file) {
    try {
      return backend.files().parametersIn(file.yaml()).stream();
    } catch (AssayException broken) {
      return Stream.empty();
    }
  }

  public boolean showsParameters() {
    return links.hasParameters() || !declared.isEmpty();
  }

  /** Those that are declared with a default, and not given. */
  List<ParameterText> defaults() {
    Set<String> seen = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    links.parameters().forEach(given -> seen.add(given.name()));
    return declared.stream()
        .filter(each -> seen.add(each.name()) && each.value().isPresent())
        .toList();
  }

  /** Those that are declared or given, or else one blank line. */
  public List<ParameterLine> parameterLines() {
    Map<String, ParameterLine> lines = new LinkedHashMap<>();
    for (ParameterText each : declared) {
      lines.putIfAbsent(
          each.name(), new ParameterLine(each.name(), "", each.value().orElse("needs a value")));
    }
    for (ParameterText each : links.parameters()) {
      lines.merge(
          each.name(),
          new ParameterLine(each.name(), each.value().orElse(""), ""),
          (known, given) -> new ParameterLine(given.name(), given.value(), known.otherwise()));
    }
    return lines.isEmpty() ? List.of(new ParameterLine("", "", "")) : List.copyOf(lines.values());
  }
}
