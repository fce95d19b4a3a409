package dev.assay.recipe.export;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.assay.error.AssayException;
import dev.assay.recipe.RecipePlan;
import dev.assay.recipe.plan.PipelinePlan;
import dev.assay.recipe.plan.PlainQuery;
import dev.assay.recipe.plan.PlannedStep;
import dev.assay.recipe.step.RowStage;
import dev.assay.recipe.step.Stage;
import dev.assay.recipe.step.StepInput;
import dev.assay.sql.Dialect;
import dev.assay.sql.Sql;
import dev.assay.sql.analysis.Read;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.From;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Type;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Prints a pipeline as one chain of pipe operators, in which a rejection is a validation. */
final class PipeSyntax {
  private static final String INPUT = "previous_steps";

  private final RecipePlan plan;
  private final PrintedSources sources;
  private final Placeholders code;
  private final StringBuilder text = new StringBuilder();
  private boolean validates;

  PipeSyntax(RecipePlan plan, PrintedSources sources, Placeholders code) {
    this.plan = plan;
    this.sources = sources;
    this.code = code;
  }

  String text() {
    requireNoTextUses();
    start(sources.start(plan.pipeline().source()));
    for (PlannedStep step : plan.pipeline().steps()) {
      step.step().why().strip().lines().forEach(line -> text.append("\n-- ").append(line));
      StepInput rows =
          plan.pipeline()
              .input(step, standIn(step.before().schema()), false, false, this::sideTable);
      Stage stage = step.step().action().plan(rows);
      if (stage instanceof RowStage each) {
        rowByRow(each);
      } else if (!rebuilt(stage.query(rows))) {
        nest(stage.query(rows), step);
      }
    }
    plan.pipeline().result().schema().all().stream()
        .filter(Column::hidden)
        .forEach(column -> operator("DROP " + name(column.name())));
    return text.toString();
  }

  /** A chain has no room for a second, written form of a column. */
  private void requireNoTextUses() {
    for (PlannedStep step : plan.pipeline().steps()) {
      for (Read read : step.asText()) {
        throw new AssayException(
            step.step().place(),
            "This uses "
                + read.column()
                + " as text. For a data preparation, declare it STRING in the source's types.");
      }
    }
  }

  private void start(RowStage reading) {
    Table table = ((From.Bound) reading.from()).table();
    text.append("FROM ").append(((Table.Stored) table.storage()).relation());
    expect(reading, table.schema());
    List<Expr> plain =
        table.schema().names().stream().map(name -> Sql.as(Sql.column(name), name)).toList();
    if (!reading.items().equals(plain)) {
      operator("SELECT " + list(reading.items(), table.schema()));
    }
  }

  private void rowByRow(RowStage stage) {
    Schema scope = enter(stage.from());
    expect(stage, scope);
    stage.keep().ifPresent(keep -> operator("WHERE " + print(keep, scope)));
    List<Expr> items = stage.items();
    if (!(items.get(0) instanceof Expr.Star star) || star.of() != null) {
      operator("SELECT " + list(items, scope));
      return;
    }
    // New columns come first, as all the expressions of a step read its input.
    if (items.size() > 1) {
      operator("EXTEND " + list(items.subList(1, items.size()), scope));
    }
    if (!star.replace().isEmpty()) {
      operator(
          star.replace().stream()
              .map(each -> name(each.name()) + " = " + print(each.value(), scope))
              .collect(joining(", ", "SET ", "")));
    }
    if (!star.except().isEmpty()) {
      operator(star.except().stream().map(PipeSyntax::name).collect(joining(", ", "DROP ", "")));
    }
  }

  private void expect(RowStage stage, Schema scope) {
    if (!stage.rejections().isEmpty()) {
      List<Expr> conditions =
          stage.rejections().stream().map(each -> RowStage.opposite(each.when())).toList();
      operator(code.token("${EXPECT}") + " " + print(Sql.and(conditions), scope));
      validates = true;
    }
  }

  /** Prints a query that has operators of its own, and says whether it had. */
  private boolean rebuilt(Query query) {
    if (query instanceof Query.SetOperation set && rebuilt(set.inputs().get(0))) {
      operator(
          set.inputs().stream()
              .skip(1)
              .map(this::bracketed)
              .collect(joining(", ", set.operator() + " ", "")));
      return true;
    }
    if (!(query instanceof Query.Select select)) {
      return false;
    }
    Schema scope = enter(requireNonNull(select.from()));
    int keys = select.groupBy().size();
    List<Expr> values = select.items().subList(keys, select.items().size());
    if (select.distinct()) {
      operator("DISTINCT");
    } else if (Sql.analyse(select).rows().aggregated()) {
      String groups = keys == 0 ? "" : " GROUP BY " + list(select.items().subList(0, keys), scope);
      operator(("AGGREGATE " + list(values, scope)).strip() + groups);
    } else {
      operator("SELECT " + list(values, scope));
    }
    return true;
  }

  private void nest(Query query, PlannedStep step) {
    if (validates) {
      throw new AssayException(
          step.step().place(),
          "A data preparation cannot have a query of its own after a step that rejects rows. Move this step before that one, or use --dialect dataform.");
    }
    text.insert(0, "FROM (WITH " + INPUT + " AS (\n")
        .append("\n)\n")
        .append(bracketed(query))
        .append(")");
  }

  /** Prints the alias and the join that a FROM clause adds to the input, and gives its names. */
  private Schema enter(From from) {
    if (!(from instanceof From.Join join)) {
      From.Bound rows = (From.Bound) from;
      if (rows.alias() != null) {
        operator("AS " + name(rows.alias()));
      }
      return scope(rows.table().schema(), rows.alias());
    }
    Schema left = enter(join.left());
    List<Column> columns = new ArrayList<>(left.all());
    String right;
    if (join.right() instanceof From.Unnest array) {
      String element = requireNonNull(array.alias());
      String offset = requireNonNull(array.offset());
      columns.add(new Column(element, Sql.analyse(array.array(), left).type().element()));
      columns.add(new Column(offset, Type.INT64));
      right =
          "UNNEST(%s) AS %s WITH OFFSET AS %s"
              .formatted(print(array.array(), left), name(element), name(offset));
    } else {
      Query rows = Sql.query("SELECT * FROM {0}", join.right());
      String alias = join.right() instanceof From.Bound table ? table.alias() : null;
      scope(Sql.schemaOf(rows), alias).all().stream()
          .filter(column -> left.find(column.name()).isEmpty())
          .forEach(columns::add);
      right = bracketed(rows) + (alias == null ? "" : " AS " + name(alias));
    }
    Schema both = new Schema(columns);
    Expr on = join.on();
    operator(join.kind() + " JOIN " + right + (on == null ? "" : " ON " + print(on, both)));
    return both;
  }

  /** A table's alias reads as a struct of its columns does. */
  private static Schema scope(Schema table, @Nullable String alias) {
    List<Column> columns = new ArrayList<>(table.all());
    if (alias != null) {
      columns.removeIf(column -> column.name().equalsIgnoreCase(alias));
      columns.add(
          new Column(
              alias,
              Type.struct(
                  table.all().stream()
                      .map(each -> new Type.Field(each.name(), each.type()))
                      .toList())));
    }
    return new Schema(columns);
  }

  private From standIn(Schema schema) {
    List<Column> columns =
        schema.all().stream().map(each -> new Column(each.name(), each.type())).toList();
    return new From.Bound(Load.table(INPUT, new Schema(columns)), null);
  }

  private StepInput sideTable(PipelinePlan other) {
    PlainQuery steps = new PlainQuery(other, sources::start);
    Table rows =
        Sql.view(
            "other", plan.recipe().rejects().isPresent() ? steps.result() : steps.guardedResult());
    return new StepInput(
        new From.Bound(rows, null), rows.schema(), false, false, StepInput.Context.NONE);
  }

  private void operator(String words) {
    text.append("\n|> ").append(words.replace("\n", "\n   "));
  }

  private String list(List<Expr> items, Schema scope) {
    return items.stream().map(item -> item(item, scope)).collect(joining(", "));
  }

  private String item(Expr item, Schema scope) {
    if (item instanceof Expr.Star star) {
      String table = name(((Expr.Name) requireNonNull(star.of())).name());
      return table
          + ".*"
          + (star.replace().isEmpty()
              ? ""
              : " REPLACE (" + list(List.copyOf(star.replace()), scope) + ")");
    }
    Expr.Alias named = (Expr.Alias) item;
    String value = print(named.value(), scope);
    return named.value().equals(Sql.column(named.name()))
        ? value
        : value + " AS " + name(named.name());
  }

  private String print(Expr expr, Schema scope) {
    return Sql.forBigQuery(
        code.withVariables(sources.withNamedTables(expr), Sqlx::variable), scope);
  }

  private String bracketed(Query query) {
    return "("
        + Sql.script(
                code.withVariables(sources.withNamedTables(query), Sqlx::variable),
                Dialect.BIGQUERY)
            .text()
        + ")";
  }

  private static String name(String column) {
    return Sql.quoted(Dialect.BIGQUERY.columnName(column));
  }
}
