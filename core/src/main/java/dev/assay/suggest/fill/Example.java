package dev.assay.suggest.fill;

/** A row, and what the user wrote for it. */
public record Example(Inputs inputs, String output) {}
