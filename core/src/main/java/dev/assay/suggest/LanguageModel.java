package dev.assay.suggest;

/** A model that the user has set up. */
public interface LanguageModel {
  String name();

  String answer(String prompt);
}
