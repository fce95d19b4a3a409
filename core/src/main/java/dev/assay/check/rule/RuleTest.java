package dev.assay.check.rule;

/** A rule's work. Tests of single rows share one scan, and the others run by themselves. */
public sealed interface RuleTest permits RowTest, TableTest {
  RuleSettings settings();

  String kind();

  default String id() {
    return settings().name();
  }
}
