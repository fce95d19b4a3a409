package dev.assay.history;

import dev.assay.destination.EngineText;
import dev.assay.profile.LoadedProfile;
import dev.assay.source.type.TypedSource;
import dev.assay.spelling.Spelling;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.type.Supertypes;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import java.util.Objects;
import java.util.Optional;

/** A column of one of two tables that are compared, whose type may differ in the other. */
record ComparedColumn(LoadedProfile table, String name) {
  /** A text that is the same on both sides just where the values are. */
  Expr textBeside(ComparedColumn other) {
    Expr cell = Sql.column(name);
    Type own = type();
    if (!own.isOrderable()) {
      return EngineText.of(cell, own);
    }
    if (!own.is(Kind.STRING) || other.type().is(Kind.STRING) || !other.type().isOrderable()) {
      return text(cell, own, other.type());
    }
    // One stray cell keeps a column text, and its others may be spelt in a local way.
    Expr standard = standardText(cell, other.type());
    Expr read =
        spelling()
            .or(other::spelling)
            .map(
                way ->
                    Sql.expr(
                        "IFNULL({0}, {1})",
                        text(way.convert(cell), way.type(), other.type()), standard))
            .orElse(standard);
    // A code that has lost its leading zeros has changed.
    return Sql.expr("IF(REGEXP_CONTAINS({0}, r'^[-+]?0(\\d+$|[xX])'), {0}, {1})", cell, read);
  }

  private Type type() {
    return table.table().schema().require(name, null).type();
  }

  private Optional<Spelling> spelling() {
    TypedSource source = table.source();
    String stored = table.table().schema().require(name, null).name();
    return source.source().isText(stored) ? source.typing(stored).mainSpelling() : Optional.empty();
  }

  private static Expr text(Expr value, Type own, Type theirs) {
    // As in any GoogleSQL cast, a time without a zone is in UTC.
    Type common =
        theirs.is(Kind.TIMESTAMP) && (own.is(Kind.DATETIME) || own.is(Kind.DATE))
            ? Type.TIMESTAMP
            : Objects.requireNonNullElse(Supertypes.of(own, theirs), own);
    Expr text = Sql.expr("CAST(CAST({0} AS {1}) AS STRING)", value, common);
    return own.is(Kind.INT64) && common.is(Kind.FLOAT64)
        ? Sql.expr(
            "IF(SAFE_CAST(CAST({0} AS FLOAT64) AS INT64) = {0}, {1}, CAST({0} AS STRING))",
            value, text)
        : text;
  }

  /** A cell as a cast reads it, unless that would round it or cannot read it. */
  private static Expr standardText(Expr cell, Type type) {
    boolean exact = type.isDecimal() || type.is(Kind.INT64);
    Expr typed =
        Sql.expr(
            "IFNULL(CAST(SAFE_CAST({0} AS {1}) AS STRING), {0})",
            cell, exact ? Type.NUMERIC : type);
    return exact
        ? Sql.expr(
            "IF(REGEXP_CONTAINS({0}, r'^-?\\d+\\.\\d{9}\\d*[1-9]0*$'), RTRIM({0}, '0'), {1})",
            cell, typed)
        : typed;
  }
}
