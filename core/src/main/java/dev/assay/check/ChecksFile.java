package dev.assay.check;

import dev.assay.error.AssayException;
import dev.assay.error.Place;
import dev.assay.job.Job;
import dev.assay.source.SourceSpec;
import dev.assay.sql.tree.Catalog;
import dev.assay.sql.tree.Expr;
import dev.assay.yaml.Measure;
import dev.assay.yaml.YamlFile;
import dev.assay.yaml.YamlNode;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** A checks file, read and free of mistakes in its form. */
public final class ChecksFile {
  final Path path;
  final Optional<SourceSpec> source;
  final String purpose;
  final Optional<Expr> where;
  final Optional<Measure> measure;
  final List<Expr> order;
  final List<ColumnRule> columns;
  final List<Rule> rules;
  final List<Decision> decisions;

  ChecksFile(
      Path path,
      Optional<SourceSpec> source,
      String purpose,
      Optional<Expr> where,
      Optional<Measure> measure,
      List<Expr> order,
      List<ColumnRule> columns,
      List<Rule> rules,
      List<Decision> decisions) {
    this.path = path;
    this.source = source;
    this.purpose = purpose;
    this.where = where;
    this.measure = measure;
    this.order = order;
    this.columns = columns;
    this.rules = rules;
    this.decisions = decisions;
    if (columns.isEmpty() && rules.isEmpty()) {
      throw new AssayException(
          Place.startOf(path.toString()), "This file tests nothing. Add a key, columns or rules.");
    }
  }

  /** Reads Assay's own format, a Dataplex data quality spec or an ODCS contract. */
  public static ChecksFile read(Job job, Path file) {
    return of(job, YamlFile.read(job.folder().allow(file)));
  }

  static ChecksFile of(Job job, YamlNode root) {
    Catalog catalog = job.catalog().names(root.base());
    if (OdcsContract.recognises(root)) {
      return new OdcsContract(catalog).read(root);
    }
    return DataplexSpec.recognises(root)
        ? new DataplexSpec(catalog).read(root)
        : new ChecksReader(catalog).read(root);
  }

  public Optional<SourceSpec> source() {
    return source;
  }
}
