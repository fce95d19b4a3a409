package dev.assay.profile.finding;

import java.util.List;

/**
 * How well the given or likely key identifies the rows.
 *
 * @param extraRows the rows after the first of each key
 * @param exactCopies of those, the ones that equal an earlier row
 * @param conflictingKeys the keys that different rows share
 * @param conflictingRows all the rows under those keys
 */
public record KeyCounts(
    List<String> columns,
    boolean given,
    long distinct,
    long extraRows,
    long exactCopies,
    long conflictingKeys,
    long conflictingRows,
    long nullKeys,
    List<String> examples) {}
