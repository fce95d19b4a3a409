package dev.assay.query;

import dev.assay.connector.Datasets;
import dev.assay.error.Place;
import dev.assay.sql.Sql;
import dev.assay.sql.function.Functions;
import dev.assay.sql.parse.Parser;
import dev.assay.sql.tree.Catalog;
import dev.assay.sql.tree.Command;
import dev.assay.sql.tree.Ddl;
import dev.assay.sql.tree.Dml;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.ForwardingCatalog;
import dev.assay.sql.tree.Parameter;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Routine;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Statement;
import dev.assay.sql.tree.Trees;
import dev.assay.workspace.Relations;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Walks a script for its {@link ScriptEffects}. */
final class EffectFinder {
  private final Function<String, Optional<Routine>> stored;
  private final Catalog catalog;
  private final Set<String> reads = new LinkedHashSet<>();
  private final Set<String> writes = new LinkedHashSet<>();
  private final Set<String> defines = new LinkedHashSet<>();
  private final Set<String> made = new HashSet<>();
  private final Set<String> temporary = new HashSet<>();
  private final List<Routine> ownRoutines = new ArrayList<>();
  private final Set<String> followed = new HashSet<>();
  private boolean complete = true;

  EffectFinder(
      Function<String, Optional<Routine>> stored,
      Function<String, Optional<Parameter>> parameters) {
    this.stored = stored;
    // The parser asks for each function that the text calls.
    catalog =
        new ForwardingCatalog(() -> ScriptCatalog.ofParameters(parameters)) {
          @Override
          public Optional<Routine> routine(String name) {
            if (!name.startsWith("$") && !Functions.exists(name.toUpperCase(Locale.ROOT))) {
              var unused = call(name);
            }
            return Optional.empty();
          }
        };
  }

  ScriptEffects effects() {
    return new ScriptEffects(
        List.copyOf(reads), List.copyOf(writes), List.copyOf(defines), complete);
  }

  void script(String text, Place place) {
    new Parser(text, place, ScriptCatalog.ofParameters(catalog::parameter))
        .script()
        .forEach(this::statement);
  }

  void routine(Routine routine) {
    if (routine instanceof Routine.Procedure procedure) {
      statement(procedure.body());
      return;
    }
    List<String> arguments =
        routine.arguments().stream().map(own -> Schema.key(own.name())).toList();
    for (Query body : new Parser(routine.source(), catalog).command().queries()) {
      Trees.tablesNamed(body).stream()
          .filter(table -> !arguments.contains(Schema.key(table.name())))
          .forEach(table -> read(table.name()));
    }
  }

  private void statement(Statement statement) {
    statement
        .expressions()
        .forEach(own -> query(Sql.query("SELECT {0}", new Parser(own, catalog).expr())));
    if (statement instanceof Statement.Plain plain) {
      command(
          plain.command() instanceof Ddl.CreateRoutine
              ? plain.command()
              : new Parser(plain.source(), catalog).command());
    } else if (statement instanceof Statement.ForEach loop) {
      query(new Parser(loop.query(), catalog).query());
    } else if (statement instanceof Statement.CallProcedure call) {
      complete &= call(call.name());
    } else if (statement instanceof Statement.SetSystemVariable set) {
      complete &= !set.name().equals("dataset_id");
    } else if (statement instanceof Statement.Execute execute) {
      if (new Parser(execute.sql(), catalog).expr() instanceof Expr.Literal literal
          && literal.value().value() instanceof String text
          && execute.using().isEmpty()) {
        script(text, DynamicSql.placeWithin(execute.source().place()));
      } else {
        complete = false;
      }
    }
    statement.inner().forEach(this::statement);
  }

  /** Says whether the routine is known. */
  private boolean call(String name) {
    Optional<Routine> own =
        ownRoutines.stream()
            .filter(routine -> Relations.match(name, List.of(routine.name())).isPresent())
            .findFirst();
    Optional<Routine> found = own.or(() -> stored.apply(name));
    found.filter(routine -> followed.add(Schema.key(routine.name()))).ifPresent(this::routine);
    return found.isPresent();
  }

  private void command(Command command) {
    if (command instanceof Ddl.CreateRoutine create) {
      ownRoutines.add(0, create.routine());
      if (!create.subject().temporary()) {
        defines.add(create.subject().name());
      }
      if (!(create.routine() instanceof Routine.Procedure)) {
        routine(create.routine());
      }
      return;
    }
    command.queries().forEach(this::query);
    if (command instanceof Dml dml) {
      change(dml.table().name());
    } else if (command instanceof Ddl ddl) {
      definition(ddl, ddl.subject().name());
    }
  }

  private void definition(Ddl ddl, String name) {
    if (ddl instanceof Ddl.CreateExternalTable external) {
      external.options().stream()
          .filter(option -> option.name().equals(ExternalTable.URIS))
          .flatMap(option -> Trees.find(option.value(), Expr.Literal.class).stream())
          .forEach(uri -> read(ExternalTable.location(String.valueOf(uri.value().value()))));
    }
    if (ddl.subject().kind() == Ddl.Kind.SCHEMA) {
      complete &= !(ddl instanceof Ddl.Drop drop && drop.cascade());
    } else if (ddl.subject().kind().isRoutine()) {
      defines.add(name);
    } else if (ddl.subject().temporary()) {
      temporary.add(Schema.key(name));
    } else if (ddl instanceof Ddl.Alter alter) {
      change(name);
      for (Ddl.Alteration alteration : alter.alterations()) {
        if (alteration instanceof Ddl.RenameTo rename) {
          make(name.substring(0, name.lastIndexOf('.') + 1) + Datasets.tableOf(rename.name()));
        }
      }
    } else {
      make(name);
    }
  }

  private void make(String name) {
    if (!isTemporary(name)) {
      made.add(Schema.key(name));
      writes.add(name);
    }
  }

  /** What a table holds afterwards depends on what it held. */
  private void change(String name) {
    read(name);
    if (!isTemporary(name) && Relations.match(name, made).isEmpty()) {
      writes.add(name);
    }
  }

  private void query(Query query) {
    Trees.tablesNamed(query).forEach(table -> read(table.name()));
  }

  private void read(String name) {
    if (!isTemporary(name) && Relations.match(name, made).isEmpty()) {
      reads.add(name);
    }
  }

  private boolean isTemporary(String name) {
    return temporary.contains(Schema.key(name).replaceFirst("^_session\\.", ""));
  }
}
