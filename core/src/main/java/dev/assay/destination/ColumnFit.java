package dev.assay.destination;

import dev.assay.connector.StoredTable;
import dev.assay.connector.TableTarget;
import dev.assay.engine.Engine;
import dev.assay.engine.Row;
import dev.assay.error.Remedy;
import dev.assay.report.Text;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Symbol;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Puts a batch into the columns of what is stored, or stops the run. It is always the batch that
 * changes its type, and only where no value loses anything.
 */
final class ColumnFit {
  static final String CAST = "Cast it in a step, or rebuild the destination.";

  /** A stored column whose type is not the offered one, and the types that it could take. */
  private record Choice(Column offered, Type stored, List<Type> types) {}

  private final Destination destination;
  private final Engine engine;
  private final StoredTable stored;
  private final boolean keepsDefinition;

  ColumnFit(Destination destination, TableTarget target, StoredTable stored) {
    this.destination = destination;
    this.stored = stored;
    engine = target.engine();
    keepsDefinition = target.keepsDefinition();
  }

  /** The offered columns, in lower case, that hold text there and are something else here. */
  Set<String> textColumns(Schema offered) {
    List<String> names =
        offered.columns().stream()
            .filter(
                column ->
                    column.type().isNumber()
                        || column.type().isTemporal()
                        || column.type().is(Kind.BOOL))
            .map(Column::name)
            .filter(name -> storedType(name).filter(Type.STRING::equals).isPresent())
            .toList();
    Set<String> retypable = retypable(names);
    return names.stream()
        .filter(name -> !retypable.contains(name))
        .map(Schema::key)
        .collect(Collectors.toSet());
  }

  /** The batch's value for each stored column, in their order, and then for each new one. */
  List<Expr> items(Table batch, Engine holder) {
    requireSameColumns(batch.schema());
    Map<String, Type> types = chooseTypes(batch, holder);
    List<Expr> items = new ArrayList<>();
    for (Column own : stored.schema().columns()) {
      Optional<Column> offered = visible(batch.schema(), own.name());
      if (offered.isPresent()) {
        Type from = offered.get().type();
        Type to = types.getOrDefault(offered.get().name(), from);
        items.add(Sql.as(TypeConversion.of(Sql.column(own.name()), from, to).value(), own.name()));
      } else if (!stored.defaulted().contains(Schema.key(own.name()))) {
        items.add(Sql.as(Sql.nullOf(own.type()), own.name()));
      }
    }
    items.addAll(Sql.columns(added(batch.schema())));
    return items;
  }

  private List<String> added(Schema offered) {
    return offered.names().stream().filter(name -> stored.schema().find(name).isEmpty()).toList();
  }

  private void requireSameColumns(Schema offered) {
    if (destination.holdsRejects()
        && stored.schema().find("reason").isEmpty()
        && stored.count() > 0) {
      throw new RunStopped(
          destination.place(),
          destination.name()
              + " holds other rows than rejected ones, since it has no column reason. Name another place for the rejects.");
    }
    List<String> gone =
        stored.schema().names().stream()
            .filter(name -> visible(offered, name).isEmpty() && !destination.holdsRejects())
            .filter(name -> !stored.defaulted().contains(Schema.key(name)))
            .toList();
    List<String> added =
        destination.newColumns() == Destination.NewColumns.ADD ? List.of() : added(offered);
    if (!gone.isEmpty() || !added.isEmpty()) {
      Text difference =
          Text.list(
              Stream.concat(
                      added.stream().map(name -> name + " is new"),
                      gone.stream().map(name -> name + " is gone"))
                  .toList(),
              6);
      throw gone.isEmpty()
          ? destination
              .misfit(difference.plus("."))
              .advising(Remedy.Kind.NEW_COLUMNS, "To take new columns, set new_columns: add.")
          : destination.misfit(
              difference, "Change the steps to match, or rebuild the destination.");
    }
  }

  /** By offered name, for the columns that might change. One query tries them all. */
  private Map<String, Type> chooseTypes(Table batch, Engine holder) {
    List<Choice> choices =
        batch.schema().columns().stream()
            .flatMap(
                offered ->
                    storedType(offered.name()).stream()
                        .map(type -> new Choice(offered, type, possibleTypes(type, offered))))
            .filter(choice -> !choice.types().get(0).equals(choice.offered().type()))
            .toList();
    if (choices.isEmpty()) {
      return Map.of();
    }
    Iterator<@Nullable Object> answers =
        holder.query(trial(choices, batch)).single().values().iterator();
    Set<String> retypable = retypable(choices.stream().map(each -> each.offered().name()).toList());
    Map<String, Type> chosen = new HashMap<>();
    for (Choice choice : choices) {
      boolean filled = Boolean.TRUE.equals(answers.next());
      List<@Nullable Object> lost = new ArrayList<>();
      choice.types().forEach(type -> lost.add(answers.next()));
      int fitting = lost.indexOf(null);
      Column offered = choice.offered();
      // A column that has never had a value is STRING only for want of a better type.
      if (filled
          && retypable.contains(offered.name())
          && (fitting < 0 || choice.stored().is(Kind.STRING))) {
        continue;
      }
      if (fitting < 0) {
        throw destination.misfit(
            Text.format(
                "{} is {} there, which cannot hold the {} {}",
                offered.name(),
                describe(choice.stored()),
                offered.type(),
                Text.quoted(offered.name(), String.valueOf(lost.get(lost.size() - 1)))),
            CAST);
      }
      chosen.put(offered.name(), choice.types().get(fitting));
    }
    return chosen;
  }

  /** For each choice: whether it has a value, and then a value that each type would not keep. */
  private static Query trial(List<Choice> choices, Table batch) {
    List<Expr> cells = new ArrayList<>();
    for (Choice choice : choices) {
      Expr value = Sql.column(choice.offered().name());
      Type from = choice.offered().type();
      cells.add(Sql.expr("{0} IS NOT NULL", value));
      for (Type type : choice.types()) {
        Expr loses = TypeConversion.of(value, from, type).loses(value);
        cells.add(Sql.expr("IF({0}, {1}, NULL)", loses, EngineText.of(value, from)));
      }
    }
    List<Symbol> names =
        IntStream.range(0, cells.size()).mapToObj(i -> Symbol.of("cell", i)).toList();
    return Sql.query(
        "SELECT {0} FROM (SELECT {1} FROM {2})",
        names.stream().map(name -> Sql.expr("MAX({0})", name)).toList(),
        IntStream.range(0, cells.size()).mapToObj(i -> Sql.as(cells.get(i), names.get(i))).toList(),
        batch);
  }

  /** The best first. */
  private List<Type> possibleTypes(Type own, Column offered) {
    if (stored instanceof CellFile cells) {
      return cells.possibleTypes(own, offered.type());
    }
    boolean fixed = keepsDefinition && !stored.unbounded().contains(Schema.key(offered.name()));
    Type widened = fixed ? own : TypeConversion.widened(own, offered.type());
    return widened.equals(own) ? List.of(own) : List.of(own, widened);
  }

  private Optional<Type> storedType(String name) {
    return stored instanceof CellFile cells
        ? cells.apparentType(name)
        : visible(stored.schema(), name).map(Column::type);
  }

  /** Those of these columns that may take another type, since they hold no value. */
  private Set<String> retypable(List<String> names) {
    if (names.isEmpty() || keepsDefinition || stored instanceof CellFile) {
      return Set.of();
    }
    List<Expr> counts =
        names.stream().map(name -> Sql.expr("COUNT({0})", Sql.column(name))).toList();
    Row filled = engine.query(Sql.query("SELECT {0} FROM {1}", counts, stored.rows())).single();
    return IntStream.range(0, names.size())
        .filter(i -> Long.valueOf(0).equals(filled.get(i)))
        .mapToObj(names::get)
        .collect(Collectors.toSet());
  }

  private String describe(Type type) {
    boolean hasDigits =
        keepsDefinition
            && type.isDecimal()
            && !type.equals(Type.NUMERIC)
            && !type.equals(Type.BIGNUMERIC);
    return hasDigits ? type + "(" + type.precision() + ", " + type.scale() + ")" : type.toString();
  }

  private static Optional<Column> visible(Schema schema, String name) {
    return schema.find(name).filter(column -> !column.hidden());
  }
}
