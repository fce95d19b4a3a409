package dev.assay.sql.analysis;

/** A column of a table that a query needs. */
public record Read(String table, String column) {}
