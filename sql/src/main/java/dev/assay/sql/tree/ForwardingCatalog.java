package dev.assay.sql.tree;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** A catalog that answers as another does at that moment, apart from what a subclass overrides. */
public class ForwardingCatalog implements Catalog {
  private final Supplier<Catalog> other;

  public ForwardingCatalog(Supplier<Catalog> other) {
    this.other = other;
  }

  @Override
  public Optional<Table> find(String name) {
    return other.get().find(name);
  }

  @Override
  public boolean namesFiles(String name) {
    return other.get().namesFiles(name);
  }

  @Override
  public Optional<Parameter> parameter(String name) {
    return other.get().parameter(name);
  }

  @Override
  public Optional<Expr> variable(String name) {
    return other.get().variable(name);
  }

  @Override
  public Optional<Routine> routine(String name) {
    return other.get().routine(name);
  }

  @Override
  public List<String> names() {
    return other.get().names();
  }
}
