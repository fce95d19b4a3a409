package dev.assay.report;

/** Decides what is shown in place of words that come from the user's data. */
@FunctionalInterface
public interface Mask {
  /** What stands for a value that is not shown. */
  String HIDDEN = "(masked)";

  /** The words to show: those given, {@link #HIDDEN}, or a mixture. */
  String show(Quote quote, String words);

  /** The same for words that are not from the data. */
  default String showOwn(String words) {
    return words;
  }
}
