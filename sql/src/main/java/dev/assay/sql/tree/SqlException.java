package dev.assay.sql.tree;

import dev.assay.error.AssayException;
import dev.assay.sql.function.CallException;
import java.util.Collection;
import java.util.List;

/** A mistake in GoogleSQL, found before anything runs. */
public final class SqlException extends AssayException {
  private static final long serialVersionUID = 1;
  private final transient List<String> columns;

  public SqlException(Spot spot, String problem) {
    this(spot, problem, List.of());
  }

  public SqlException(Spot spot, String problem, Collection<String> columns) {
    super(spot.place(), problem);
    this.columns = List.copyOf(columns);
  }

  /** The error of a call, at its place. */
  public SqlException(Spot spot, CallException problem) {
    this(spot, problem.problem());
  }

  /** For a mismatch of types, the columns of text behind it. */
  public List<String> columns() {
    return columns;
  }
}
