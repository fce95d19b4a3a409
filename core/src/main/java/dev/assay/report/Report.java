package dev.assay.report;

/** A result that can be shown to people and handed to programs. */
public interface Report {
  Document document();

  Json json();
}
