package dev.assay.studio.web;

import dev.assay.error.AssayException;
import dev.assay.error.Remedy;

/** The ways out of a failure, in the words of the forms. */
public final class Remedies {
  private Remedies() {}

  /** A failure's message without its place. */
  public static String problem(AssayException failure) {
    return failure.statement() + failure.remedy().map(remedy -> " " + words(remedy)).orElse("");
  }

  public static boolean wantsParameter(AssayException failure) {
    return failure.remedy().filter(remedy -> remedy.kind() == Remedy.Kind.PARAMETER).isPresent();
  }

  static String words(Remedy remedy) {
    return switch (remedy.kind()) {
      case MEMORY -> "Narrow the job, or give the studio more memory when you start it.";
      case BYTE_BUDGET -> "Narrow the job, or give the studio a larger budget when you start it.";
      case BILLING_PROJECT -> "Name one when you start the studio.";
      case DATASET_LOCATION -> "Check the name, and the location that the studio was started with.";
      case SCRATCH_DATASET -> "Name a scratch dataset when you start the studio.";
      case ALLOWED_ADDRESSES -> "To open it, start the studio on that address.";
      case WORKSPACE -> "Press “Keep history here” on the History page.";
      case PARAMETER -> "Give it a value under “Parameters”.";
      case RUN_DATE -> "Set it under “Run date”.";
      case SOURCE -> "Add one to its text.";
      case SKIP_DAMAGED -> "Mend them, or tick “Leave out damaged lines”.";
      case DESTINATION -> "Fill in “File” on the Run page.";
      case ALLOW_REPEAT ->
          "To add only the new rows, choose the write mode incremental or merge. To append them all, tick “Allow the same input again”.";
      case ALLOW_EMPTY -> "To empty it, tick “Allow an empty result”.";
      case NEW_COLUMNS -> "To take new columns, choose add under “At a new column”.";
      case REJECTS -> "Fix the data, or fill in “Rejected rows go to” on the Run page.";
      case MOST_REJECTS -> "Fix them, or raise “Stop if the rejects exceed”.";
      case LATE_ROWS ->
          "Choose load or skip under “Late rows”, or fill in “Look back” or “Rejected rows go to”.";
      case ALLOW_MISSING -> "To fill with NULL, tick “They may lack columns”.";
    };
  }
}
