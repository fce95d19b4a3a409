package dev.assay.query;

import dev.assay.sql.tree.Catalog;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.ForwardingCatalog;
import dev.assay.sql.tree.Parameter;
import dev.assay.sql.tree.Routine;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Table;
import java.util.Optional;
import java.util.function.Function;

/** What names mean to the statements of a script, of a procedure or of an EXECUTE IMMEDIATE. */
final class ScriptCatalog extends ForwardingCatalog {
  private final ScriptRun run;
  private final Catalog tables;
  private final Function<String, Optional<Parameter>> parameters;
  private final Variables variables = new Variables();
  private boolean readUnknown;

  private ScriptCatalog(
      ScriptRun run, Catalog tables, Function<String, Optional<Parameter>> parameters) {
    super(() -> tables);
    this.run = run;
    this.tables = tables;
    this.parameters = parameters;
  }

  static ScriptCatalog of(ScriptRun run) {
    Catalog ofJob =
        new ForwardingCatalog(() -> run.job().catalog().names(run.session().folder().directory()));
    return new ScriptCatalog(run, ofJob, ofJob::parameter);
  }

  /** For the first reading of a text, which must not depend on what exists by then. */
  static Catalog ofParameters(Function<String, Optional<Parameter>> parameters) {
    return new ForwardingCatalog(() -> Catalog.EMPTY) {
      @Override
      public Optional<Parameter> parameter(String name) {
        return parameters.apply(name);
      }
    };
  }

  /** With no variables, and only these parameters. */
  ScriptCatalog given(Function<String, Optional<Parameter>> others) {
    return new ScriptCatalog(run, tables, others);
  }

  /** With no variables, as the body of a function or a view has none. */
  ScriptCatalog withoutVariables() {
    return given(parameters);
  }

  ScriptCatalog inside(Routine.Procedure procedure) {
    return new ScriptCatalog(run, procedure.catalog(), name -> Optional.empty());
  }

  Variables variables() {
    return variables;
  }

  /** Whether, since this was last asked, text has named a variable whose value is not known. */
  boolean tookUnknown() {
    boolean was = readUnknown;
    readUnknown = false;
    return was;
  }

  @Override
  public Optional<Table> find(String name) {
    String whole = run.system().qualified(name);
    return whole.equals(name) || run.session().tables().temporary(name).isPresent()
        ? tables.find(name)
        : tables.find(whole).or(() -> tables.find(name));
  }

  @Override
  public Optional<Parameter> parameter(String name) {
    return name.startsWith("@") ? run.system().find(name) : parameters.apply(name);
  }

  @Override
  public Optional<Expr> variable(String name) {
    Optional<Variables.Variable> found = variables.find(name);
    readUnknown |= found.filter(variable -> !variable.value().isKnown()).isPresent();
    return found.map(Variables.Variable::expr);
  }

  @Override
  public Optional<Routine> routine(String name) {
    return Optional.ofNullable(run.temporaryFunctions().get(Schema.key(name)))
        .or(() -> tables.routine(name));
  }
}
