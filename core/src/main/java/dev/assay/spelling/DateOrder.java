package dev.assay.spelling;

/** The order of day, month and year in dates that do not show it. */
public enum DateOrder {
  DMY,
  MDY,
  YMD
}
