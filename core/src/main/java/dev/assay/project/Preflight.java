package dev.assay.project;

import dev.assay.connector.database.DatabaseTable;
import dev.assay.error.AssayException;
import dev.assay.error.Place;
import dev.assay.job.Job;
import dev.assay.project.ProjectFile.Checked;
import dev.assay.project.ProjectFile.Product;
import dev.assay.report.CellException;
import dev.assay.session.Session;
import dev.assay.source.ReadOptions;
import dev.assay.source.Source;
import dev.assay.source.SourceSpec;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Type-checks a project's files in order, before any of them runs. A table that is yet to be
 * written is taken to be what its writer will make it.
 */
final class Preflight {
  private final Session session;
  private final Set<Member> willRun = new HashSet<>();
  private final Map<Member, Checked> checked = new HashMap<>();
  private final Map<Member, AssayException> unreadable = new HashMap<>();
  private final List<AssayException> problems = new ArrayList<>();

  Preflight(Session session) {
    this.session = session;
  }

  /** What is known of a member; empty if that has to wait for the data. */
  Optional<Checked> of(Member member) {
    return Optional.ofNullable(checked.get(member));
  }

  /** Why a table that it reads cannot be opened, which stops this file and no others. */
  Optional<AssayException> unreadable(Member member) {
    return Optional.ofNullable(unreadable.get(member));
  }

  List<AssayException> problems() {
    return problems;
  }

  /** Checks a member after all those that it depends on. */
  void check(Member member, boolean runs) {
    try {
      Map<SourceSpec, Product> expected = expected(member);
      if (expected.values().stream().allMatch(Product::keepsTypes)) {
        checked.put(member, attempt(member, expected, false));
      } else {
        checked.put(member, withUnsureTypes(member, expected));
      }
    } catch (NotYetKnown | CellException trouble) {

      // What the data holds is for the run to say.
    } catch (AssayException e) {
      problems.add(
          e.place().isPresent()
              ? e
              : new AssayException(
                      Place.startOf(member.file.definition().get(0).toString()), e.statement(), e)
                  .advisingAs(e));
    }
    if (runs) {
      willRun.add(member);
    }
  }

  /**
   * Text reads back with types of its own. So a mistake counts only if it is the same with the
   * types that are written, and with columns that fit any type.
   */
  private Checked withUnsureTypes(Member member, Map<SourceSpec, Product> expected) {
    try {
      return attempt(member, expected, false);
    } catch (AssayException first) {
      try {
        return attempt(member, expected, true);
      } catch (AssayException second) {
        throw first.getMessage().equals(second.getMessage()) ? first : new NotYetKnown();
      }
    }
  }

  private Checked attempt(Member member, Map<SourceSpec, Product> expected, boolean untyped) {
    Job job = Job.start(session);
    job.catalog()
        .assume(
            spec ->
                Optional.ofNullable(expected.get(spec.withOptions(ReadOptions.NONE)))
                    .map(product -> standIn(product, untyped)));
    try {
      return job.read(() -> member.file.check(job));
    } catch (AssayException failure) {
      if (member.reads.stream().allMatch(table -> opens(table, job))) {
        throw failure;
      }
      unreadable.put(member, failure);
      throw new NotYetKnown();
    }
  }

  private static boolean opens(TableRef table, Job job) {
    try {
      job.catalog().open(table.spec());
      return true;
    } catch (AssayException e) {
      return false;
    }
  }

  /** What the member's inputs will be, of those that are about to be written. */
  private Map<SourceSpec, Product> expected(Member member) {
    Map<SourceSpec, Product> expected = new HashMap<>();
    for (Member writer : member.writers) {
      if (willRun.contains(writer) && member.callOf(writer).isPresent()) {
        throw new NotYetKnown();
      }
      for (TableRef written : willRun.contains(writer) ? writer.writes : List.<TableRef>of()) {
        for (TableRef read : member.reads) {
          if (read.covers(written)) {
            expected.put(read.spec().withOptions(ReadOptions.NONE), product(writer, written, read));
          }
        }
      }
    }
    return expected;
  }

  /** A folder may hold other files too, and reading options may give a file other columns. */
  private Product product(Member writer, TableRef written, TableRef read) {
    ReadOptions options = read.spec().options();
    boolean reshaped =
        Stream.of(options.delimiter(), options.header(), options.skip(), options.records())
            .anyMatch(Optional::isPresent);
    if (reshaped || (written.path().isPresent() && !read.isSame(written))) {
      throw new NotYetKnown();
    }
    return of(writer).stream()
        .flatMap(known -> known.products().stream())
        .filter(product -> product.table().location().equals(written.spec().location()))
        .reduce((first, last) -> last)
        .map(product -> written.inDatabase().map(table -> asStored(product, table)).orElse(product))
        .orElseThrow(NotYetKnown::new);
  }

  /** A database's table keeps its own types, and the columns that its defaults fill. */
  private static Product asStored(Product product, DatabaseTable table) {
    List<Column> columns = new ArrayList<>(product.schema().columns());
    table.columnNames().stream()
        .filter(name -> product.schema().find(name).isEmpty())
        .forEach(name -> columns.add(new Column(name, Type.STRING)));
    return new Product(
        product.table(), new Schema(columns), product.columns(), product.rows(), false);
  }

  /** It fails if it is read, so that no step learns anything from its lack of rows. */
  private static Table standIn(Product product, boolean untyped) {
    List<Column> columns =
        product.schema().columns().stream()
            .map(
                each ->
                    untyped && !product.keepsTypes()
                        ? new Column(each.name(), Type.STRING, false, Column.Typing.EMPTY)
                        : new Column(each.name(), each.type()))
            .collect(Collectors.toCollection(ArrayList::new));
    if (product.schema().find(Source.FILE_NAME).isEmpty()) {
      columns.add(new Column(Source.FILE_NAME, Type.STRING, true));
    }
    Query none =
        Sql.query(
            "SELECT {0} FROM UNNEST(['It is not built yet.']) AS $words WHERE ERROR($words)",
            columns.stream().map(each -> Sql.as(Sql.nullOf(each.type()), each.name())).toList());
    return new Table(product.table().location(), new Schema(columns), new Table.View(none));
  }
}
