package dev.assay.check;

import dev.assay.check.foreign.DataplexSpec;
import dev.assay.check.foreign.OdcsContract;
import dev.assay.check.rule.ColumnRule;
import dev.assay.check.rule.Rule;
import dev.assay.check.rule.RuleInputs;
import dev.assay.error.AssayException;
import dev.assay.error.Place;
import dev.assay.error.Remedy;
import dev.assay.job.Job;
import dev.assay.source.ReadOptions;
import dev.assay.source.SourceSpec;
import dev.assay.source.type.TypedSource;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.type.Type;
import dev.assay.yaml.Measure;
import dev.assay.yaml.ParamsBlock;
import dev.assay.yaml.YamlFile;
import dev.assay.yaml.YamlNode;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A checks file, read and free of mistakes in its form.
 *
 * @param rules the key, then the columns, then the other rules
 * @param otherTables what the rules read beside the source
 * @param remarks what the file says that is not tested, in whole sentences
 */
public record ChecksFile(
    Path path,
    Optional<SourceSpec> source,
    String purpose,
    Optional<Expr> where,
    Optional<Measure> measure,
    List<Expr> order,
    List<Rule> rules,
    List<Decision> decisions,
    List<SourceSpec> otherTables,
    List<String> remarks) {
  public ChecksFile {
    if (rules.isEmpty()) {
      throw new AssayException(
          Place.startOf(path.toString()), "This file tests nothing. Add a key, columns or rules.");
    }
  }

  /** Reads Assay's own format, a Dataplex data quality spec or an ODCS contract. */
  public static ChecksFile read(Job job, Path file) {
    return of(job, YamlFile.read(job.folder().allow(file)), CheckOptions.DEFAULT);
  }

  /** The options choose among the tables of a contract, which may open their source. */
  static ChecksFile of(Job job, YamlNode root, CheckOptions options) {
    RuleInputs inputs = new RuleInputs(job.catalog().names(root.base()), root.base());
    if (OdcsContract.recognises(root)) {
      return OdcsContract.read(job, root, options, inputs);
    }
    if (options.table().isPresent()) {
      throw new AssayException("--table chooses a table of an ODCS contract, and this is none.");
    }
    return DataplexSpec.recognises(root)
        ? new DataplexSpec(inputs).read(root)
        : ChecksReader.read(ParamsBlock.bind(root, job.session()), inputs);
  }

  /** The source, if the file names one, and then the other tables. None has been opened. */
  public List<SourceSpec> reads() {
    return Stream.concat(source.stream(), otherTables.stream()).toList();
  }

  List<ColumnRule> columns() {
    return rules.stream().filter(ColumnRule.class::isInstance).map(ColumnRule.class::cast).toList();
  }

  /** The types that the file gives its columns, as an option for reading a table of this schema. */
  ReadOptions declaringTypes(ReadOptions options, Schema schema) {
    Map<String, Type> types = new LinkedHashMap<>();
    for (ColumnRule rule : columns()) {
      String name = schema.require(rule.name()).name();
      rule.type().ifPresent(type -> types.put(name, type));
    }
    return options.with(Map.of("types", types));
  }

  /** Opens the file's own source, or another, which keeps its reading options unless it has any. */
  TypedSource open(Job job, Optional<SourceSpec> given) {
    SourceSpec spec =
        given
            .map(other -> other.inPlaceOf(source))
            .or(() -> source)
            .orElseThrow(
                () ->
                    new AssayException(Place.startOf(path.toString()), "This file names no source.")
                        .advising(Remedy.Kind.SOURCE, "Give one with --source."));
    return job.catalog().open(spec, schema -> declaringTypes(spec.options(), schema));
  }
}
