package dev.assay.privacy;

import dev.assay.error.AssayException;
import dev.assay.report.Mask;
import dev.assay.report.Quote;
import dev.assay.report.Report;
import dev.assay.source.Sample;
import dev.assay.source.Source;
import dev.assay.source.type.TypedSource;
import dev.assay.sql.parse.LiteralFilter;
import dev.assay.sql.tree.Schema;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Decides which of a table's values may leave the terminal. It hides what looks personal and free
 * text, and shows categories, amounts and plain codes.
 */
public final class Privacy implements Mask {
  /**
   * What the samples showed.
   *
   * @param hidden the columns whose values are never shown, by {@link Schema#key}
   * @param shown the columns that were looked at, and found harmless
   * @param harmless some words that those columns hold, which may then be shown under any name
   */
  private record Judged(Set<String> hidden, Set<String> shown, Set<String> harmless) {
    Judged and(Judged other) {
      return new Judged(
          union(hidden, other.hidden), union(shown, other.shown), union(harmless, other.harmless));
    }

    private static Set<String> union(Set<String> first, Set<String> second) {
      return Stream.concat(first.stream(), second.stream()).collect(Collectors.toSet());
    }
  }

  /** For values of which only the column's name is known. */
  public static final Privacy UNKNOWN = of(List.of());

  /** Shows no cell at all, and of SQL all but the literals. */
  public static final Mask NO_CELLS =
      (quote, words) ->
          quote.kind() == Quote.Kind.SQL
              ? LiteralFilter.replace(words, (value, names) -> true, HIDDEN)
              : HIDDEN;

  private static final int MOST_HARMLESS = 2000;
  private static final Pattern DATE_OR_LONG_NUMBER =
      Pattern.compile("\\d[-/.]\\d\\d?[-/.]\\d|(?<![.\\d])\\d{8,}(?![.\\d])");

  private final Supplier<Judged> judging;

  /** Most results are only shown on the terminal, and never need it. */
  private volatile @Nullable Judged judged;

  private Privacy(Supplier<Judged> judging) {
    this.judging = judging;
  }

  /** A result that knows the table that it quotes. */
  public interface Aware {
    Privacy privacy();
  }

  public static Privacy of(Report report) {
    return report instanceof Aware aware ? aware.privacy() : UNKNOWN;
  }

  /**
   * Judges a source by the sample that reading it gave. It never runs a query on a remote table.
   */
  public static Privacy of(Source source) {
    return source.files().isEmpty() ? UNKNOWN : new Privacy(() -> judge(samplesOf(source)));
  }

  /** Sampling some formats takes a query, which fails once Assay is closed. Names must then do. */
  private static List<ColumnSample> samplesOf(Source source) {
    try {
      return ColumnSample.of(source.sample(), source.sample().columns());
    } catch (AssayException e) {
      return List.of();
    }
  }

  /** Judges some columns of a sample. */
  public static Privacy of(Sample sample, List<String> columns) {
    return new Privacy(() -> judge(ColumnSample.of(sample, columns)));
  }

  /** The same, for all that a job has read. */
  public static Privacy ofSources(List<TypedSource> sources) {
    return sources.stream()
        .map(TypedSource::source)
        .distinct()
        .map(Privacy::of)
        .reduce(UNKNOWN, Privacy::and);
  }

  public static Privacy of(List<ColumnSample> columns) {
    return new Privacy(() -> judge(columns));
  }

  private Judged judged() {
    Judged known = judged;
    if (known == null) {
      known = judging.get();
      judged = known;
    }
    return known;
  }

  private static Judged judge(List<ColumnSample> columns) {
    List<String> names = columns.stream().map(ColumnSample::name).toList();
    Set<String> hidden = new HashSet<>();
    Set<String> shown = new HashSet<>();
    Set<String> harmless = new HashSet<>();
    for (ColumnSample column : columns) {
      if (column.isPrivate(names)) {
        hidden.add(Schema.key(column.name()));
      } else if (!column.values().isEmpty()) {
        shown.add(Schema.key(column.name()));
        column.values().stream()
            .filter(value -> harmless.size() < MOST_HARMLESS && ColumnSample.isWordy(value))
            .forEach(value -> harmless.add(Schema.key(value.strip())));
      }
    }
    return new Judged(hidden, shown, harmless);
  }

  /** Whether no value of a column, or of a nested field, may be shown. */
  public boolean hides(String column) {
    String key = Schema.key(column);
    if (judged().hidden().contains(key) || judged().shown().contains(key)) {
      return judged().hidden().contains(key);
    }
    return PersonalData.of(column, List.of()).isPresent()
        || ColumnWords.of(column.substring(column.lastIndexOf('.') + 1)).isBareName();
  }

  /** Whether a column was looked at and found harmless, and so is this value of it. */
  public boolean clears(String column, String value) {
    return knows(column) && mayShow(List.of(column), value);
  }

  /** A value of a column, or what stands for it. */
  public String show(String column, String value) {
    return show(new Quote(Quote.Kind.CELL, List.of(column)), value);
  }

  @Override
  public String show(Quote quote, String words) {
    return switch (quote.kind()) {
      case RAW -> HIDDEN;
      case ABOUT -> quote.columns().stream().anyMatch(this::hides) ? HIDDEN : scrub(words);
      case CELL -> mayShow(quote.columns(), words) ? words : HIDDEN;
      case SQL ->
          ValueShapes.scrub(
              LiteralFilter.replace(words, (value, names) -> !mayShow(names, value), HIDDEN));
    };
  }

  /** Unmarked words, without the addresses and numbers that stand out in them as personal. */
  public static String scrub(String words) {
    return ValueShapes.scrub(words);
  }

  /** For a result that quotes two tables. */
  public Privacy and(Privacy other) {
    return new Privacy(() -> judged().and(other.judged()));
  }

  private boolean mayShow(Collection<String> columns, String value) {
    if (columns.stream().anyMatch(this::hides)
        || ValueShapes.holdsPersonalData(value)
        || ValueShapes.isProse(value)) {
      return false;
    }
    if (!columns.isEmpty()
        && columns.stream().allMatch(column -> ColumnWords.of(column).isCategory())) {
      return true;
    }
    return !PersonNames.isOne(value)
        && (columns.stream().allMatch(this::knows) || !mayBeDerivedFromHidden(value));
  }

  /** A column that was not looked at may be a hidden one under another name. */
  private boolean mayBeDerivedFromHidden(String value) {
    boolean hasHidden = !judged().hidden().isEmpty() || judged().shown().isEmpty();
    return hasHidden
        && !judged().harmless().contains(Schema.key(value.strip()))
        && (ColumnSample.isWordy(value)
            || (!judged().hidden().isEmpty() && DATE_OR_LONG_NUMBER.matcher(value).find()));
  }

  private boolean knows(String column) {
    return judged().shown().contains(Schema.key(column));
  }
}
