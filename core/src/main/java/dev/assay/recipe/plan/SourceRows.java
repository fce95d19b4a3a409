package dev.assay.recipe.plan;

import dev.assay.error.Names;
import dev.assay.job.Job;
import dev.assay.recipe.step.RowStage;
import dev.assay.recipe.step.Stage;
import dev.assay.source.Source;
import dev.assay.source.SourceSpec;
import dev.assay.source.type.TypedSource;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.From;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Symbol;
import dev.assay.sql.tree.Table;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * A source as a pipeline's first step sees it.
 *
 * @param shown its location without any secret
 * @param columns those of its columns that can matter
 * @param withFileName whether each row brings the name of its file along
 */
public record SourceRows(
    SourceSpec spec, String shown, TypedSource typed, List<String> columns, boolean withFileName) {
  /** An error about an unknown column lists this many of those that exist. */
  private static final int LISTED_IN_ERRORS = 13;

  /** {@code names} are all that can matter, in lower case; empty if any column can. */
  static SourceRows of(
      Job job, SourceSpec spec, Optional<Set<String>> names, boolean wantsFileName) {
    TypedSource typed = job.catalog().open(spec);
    Schema raw = typed.source().table().schema();
    // A cell that does not fit a declared type rejects its whole row.
    List<String> columns =
        names
            .filter(known -> spec.options().types().isEmpty())
            .map(known -> narrowed(raw, known))
            .orElseGet(raw::names);
    return new SourceRows(
        spec,
        job.session().secrets().mask(spec.location()),
        typed,
        columns,
        wantsFileName && raw.find(Source.FILE_NAME).filter(Column::hidden).isPresent());
  }

  /** All its columns. */
  public static SourceRows whole(Job job, SourceSpec spec) {
    return of(job, spec, Optional.empty(), false);
  }

  /** It also keeps the columns that the message about a misspelt name would offer. */
  private static List<String> narrowed(Schema raw, Set<String> names) {
    List<String> all = raw.names();
    Set<String> kept = new HashSet<>(all.subList(0, Math.min(all.size(), LISTED_IN_ERRORS)));
    for (String name : names) {
      raw.find(name).map(Column::name).or(() -> Names.nearest(name, all)).ifPresent(kept::add);
    }
    return all.stream().filter(kept::contains).toList();
  }

  /** The cells as written. */
  public Table raw() {
    return typed.source().table();
  }

  /** The reading of the source, as a step over {@link #raw}. */
  public RowStage stage() {
    return stage(raw(), typed::value).rejecting(misfits());
  }

  /** The same columns from a table that stands for the source, each with the given value. */
  public RowStage stage(Table table, Function<String, Expr> value) {
    List<Expr> items = new ArrayList<>();
    columns.forEach(name -> items.add(Sql.as(value.apply(name), name)));
    if (withFileName) {
      items.add(Sql.as(Sql.column(Source.FILE_NAME), Source.FILE_NAME));
    }
    if (table.schema().has(Symbol.ROW)) {
      items.add(Sql.as(Symbol.ROW.column(), Symbol.ROW));
    }
    return RowStage.of(new From.Bound(table, null), items, RowStage.Reach.OWN_ROW);
  }

  /** A rejection for each column whose cells may not fit its declared type. */
  public List<Stage.Rejection> misfits() {
    List<Stage.Rejection> misfits = new ArrayList<>();
    for (String name : columns) {
      typed
          .misfit(name)
          .filter(when -> !when.equals(Sql.FALSE))
          .ifPresent(
              when ->
                  misfits.add(
                      new Stage.Rejection(
                          when,
                          Sql.expr(
                              "CONCAT({0}, {1}, {2})",
                              name + " is '",
                              typed.cell(name),
                              "', which is not " + typed.type(name)))));
    }
    return misfits;
  }
}
