package dev.assay.source;

import static java.util.Objects.requireNonNull;

import dev.assay.error.AssayException;
import dev.assay.report.Figures;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Type.Kind;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Delimited text, sheets or JSON, in one file or many. */
final class TextSource implements Source {
  /** Below this size, reading everything in Java costs less than a second try would. */
  private static final long ALWAYS_CHECKED = 1 << 20;

  private final SourceSpec spec;
  private final ReadOptions options;
  private final Scratch scratch;
  private final List<String> notices;
  private final List<Part> parts = new ArrayList<>();
  private Table table;
  private @Nullable Sample sample;

  TextSource(
      SourceSpec spec,
      Map<InputFile, InputFile.Format> files,
      Scratch scratch,
      List<String> notices)
      throws IOException {
    this.spec = spec;
    this.scratch = scratch;
    this.notices = notices;
    // Numbers that a program has stored always have a point.
    options =
        files.containsValue(InputFile.Format.DELIMITED)
            ? spec.options()
            : spec.options().orDecimal('.');
    long bytes = files.keySet().stream().mapToLong(InputFile::bytes).sum();
    Glance glance = new Glance(options);
    int stride = Math.max(1, files.size() / 40);
    if (files.containsValue(InputFile.Format.JSON)) {
      parts.addAll(new JsonFiles(options, scratch).read(List.copyOf(files.keySet())));
    } else {
      for (Map.Entry<InputFile, InputFile.Format> file : files.entrySet()) {
        double share = parts.size() % stride == 0 ? (double) stride / files.size() : 0;
        Part part =
            file.getValue() == InputFile.Format.XLSX
                ? Workbook.read(file.getKey(), options, scratch)
                : bytes > ALWAYS_CHECKED ? glance.of(file.getKey(), share) : null;
        parts.add(part == null ? DelimitedFile.read(file.getKey(), options, scratch) : part);
      }
    }
    table = relation(spec.location(), parts);
  }

  @Override
  public String name() {
    return spec.location();
  }

  @Override
  public ReadOptions options() {
    return options;
  }

  @Override
  public synchronized Table table() {
    return table;
  }

  @Override
  public boolean isText(String column) {
    return table()
        .schema()
        .find(column)
        .filter(found -> !found.hidden() && found.type().is(Kind.STRING))
        .isPresent();
  }

  @Override
  public synchronized Sample sample() {
    if (sample == null) {
      sample = sampleOf(parts);
    }
    return sample;
  }

  @Override
  public synchronized List<SourceFile> textFiles() {
    return parts.stream()
        .map(
            part -> {
              boolean stored =
                  part.description().equals("JSON") || part.description().startsWith("xlsx");
              char delimiter = part.dialect().delimiter();
              return new SourceFile(
                  part.file().name(),
                  stored || delimiter == '\u001f' ? Optional.empty() : Optional.of(delimiter),
                  stored,
                  sampleOf(List.of(part)));
            })
        .toList();
  }

  private Sample sampleOf(List<Part> parts) {
    List<Column> columns = table.schema().columns();
    long sampled = parts.stream().mapToLong(part -> part.sample().size()).sum();
    long stride = Math.max(1, sampled / Account.sampleSize(columns.size()));
    long seen = 0;
    List<List<@Nullable String>> rows = new ArrayList<>();
    for (Part part : parts) {
      Map<String, Integer> positions = part.places();
      int[] own =
          columns.stream()
              .mapToInt(
                  column ->
                      column.type().is(Kind.STRING)
                          ? positions.getOrDefault(Schema.key(column.name()), -1)
                          : -1)
              .toArray();
      for (List<@Nullable String> row : part.sample()) {
        if (seen++ % stride == 0) {
          @Nullable String[] cells = new String[own.length];
          for (int i = 0; i < own.length; i++) {
            cells[i] =
                own[i] < 0 || own[i] >= row.size() || "".equals(row.get(own[i]))
                    ? null
                    : row.get(own[i]);
          }
          rows.add(Arrays.asList(cells));
        }
      }
    }
    return new Sample(
        table.schema().names(),
        rows,
        isChecked() && rows.size() == parts.stream().mapToLong(Part::rows).sum());
  }

  @Override
  public synchronized long estimatedRows() {
    return parts.stream().mapToLong(Part::rows).sum();
  }

  @Override
  public synchronized List<Path> files() {
    return parts.stream().map(part -> part.file().original()).distinct().toList();
  }

  @Override
  public synchronized Reading reading() {
    List<Account> accounts = parts.stream().map(Part::account).filter(Objects::nonNull).toList();
    List<SetAside> setAside =
        accounts.stream().flatMap(account -> account.setAside.stream()).toList();
    long padded = accounts.stream().mapToLong(account -> account.padded).sum();
    List<String> all = new ArrayList<>(notices);
    accounts.stream().flatMap(account -> account.notices.stream()).limit(8).forEach(all::add);
    all.addAll(differences());
    if (padded > 0) {
      all.add(
          Figures.count(padded, "row has", "rows have")
              + " fewer cells than the header, and the last columns read as NULL there.");
    }
    for (boolean damaged : List.of(true, false)) {
      List<String> lines =
          setAside.stream()
              .filter(line -> line.damaged() == damaged)
              .map(line -> line.file() + ":" + line.line() + " (" + line.reason() + ")")
              .toList();
      if (!lines.isEmpty()) {
        all.add(
            "Set aside "
                + Figures.count(lines.size(), damaged ? "damaged line" : "line")
                + ": "
                + Figures.list(lines, 4)
                + ".");
      }
    }
    return new Reading(
        Figures.list(
            parts.stream()
                .filter(part -> !part.columns().isEmpty())
                .map(Part::description)
                .distinct()
                .toList(),
            3),
        parts.size(),
        isChecked()
            ? OptionalLong.of(accounts.stream().mapToLong(account -> account.blank).sum())
            : OptionalLong.empty(),
        padded,
        setAside,
        all);
  }

  @Override
  public synchronized List<FieldCount> fields() {
    Account account = parts.get(0).account();
    return account == null ? List.of() : account.fields;
  }

  @Override
  public synchronized Origin locate(long ordinal) {
    if (!isChecked()) {
      verify();
    }
    long rest = ordinal;
    for (Part part : parts) {
      if (rest < part.rows()) {
        return new Origin(part.file().name(), requireNonNull(part.account()).lineOf(rest));
      }
      rest -= part.rows();
    }
    throw new AssayException(name() + " changed while it was being read. Try again.");
  }

  @Override
  public synchronized boolean verify() {
    if (isChecked()) {
      return false;
    }
    for (int i = 0; i < parts.size(); i++) {
      if (parts.get(i).account() == null) {
        InputFile file = parts.get(i).file();
        try {
          parts.set(i, DelimitedFile.read(file, options, scratch));
        } catch (IOException e) {
          throw Sources.unreadable(file.name(), e);
        }
      }
    }
    table = relation(name(), parts);
    sample = null;
    return true;
  }

  private boolean isChecked() {
    return parts.stream().allMatch(part -> part.account() != null);
  }

  private List<String> differences() {
    List<String> sentences = new ArrayList<>();
    List<String> empty =
        parts.stream()
            .filter(part -> part.rows() == 0 && part.account() != null)
            .map(part -> part.file().name())
            .toList();
    if (parts.size() > 1 && !empty.isEmpty()) {
      sentences.add(
          Figures.count(empty.size(), "file is", "files are")
              + " empty: "
              + Figures.list(empty, 5)
              + ".");
    }
    Map<List<Column>, List<String>> byColumns = new LinkedHashMap<>();
    for (Part part : parts) {
      if (!part.columns().isEmpty()) {
        byColumns.computeIfAbsent(part.columns(), key -> new ArrayList<>()).add(part.file().name());
      }
    }
    byColumns.forEach(
        (columns, files) -> {
          Schema own = new Schema(columns);
          List<String> lacking =
              table.schema().names().stream().filter(name -> own.find(name).isEmpty()).toList();
          if (!lacking.isEmpty()) {
            sentences.add(
                Figures.list(files, 3)
                    + (files.size() == 1 ? " lacks " : " lack ")
                    + Figures.list(lacking, 5)
                    + ", which other files have. It reads as NULL there.");
          }
        });
    return sentences;
  }

  private static Table relation(String name, List<Part> parts) {
    List<Part> filled = parts.stream().filter(part -> !part.columns().isEmpty()).toList();
    if (filled.isEmpty()) {
      Optional<SetAside> damaged =
          parts.stream()
              .map(Part::account)
              .filter(Objects::nonNull)
              .flatMap(account -> account.setAside.stream())
              .filter(SetAside::damaged)
              .findFirst();
      throw new AssayException(
          name
              + damaged
                  .map(
                      line -> " holds no table: line " + line.line() + " is " + line.reason() + ".")
                  .orElse(" is empty. Check that it was saved or downloaded in full."));
    }
    Map<String, Column> columns = new LinkedHashMap<>();
    filled.stream()
        .map(Part::columns)
        .distinct()
        .flatMap(List::stream)
        .forEach(column -> columns.putIfAbsent(Schema.key(column.name()), column));
    return TextRelation.of(name, filled, List.copyOf(columns.values()));
  }
}
