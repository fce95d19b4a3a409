package dev.assay.interactive;

import dev.assay.job.Job;
import dev.assay.recipe.Runner;
import dev.assay.recipe.StepAccount;
import dev.assay.sql.tree.Schema;
import java.util.List;

/** What a recipe does to all rows, and the rows that it rejects. */
public final class RecipeCounts extends Loaded {
  private final Runner.Counted counted;

  RecipeCounts(Job job, Runner.Counted counted) {
    super(job);
    this.counted = counted;
  }

  @Override
  public boolean isPerishable() {
    return !counted.steady();
  }

  Schema source() {
    return counted.source();
  }

  /** The source's account, and then each step's. */
  public List<StepAccount> accounts() {
    return counted.accounts();
  }

  /** Damaged lines included, as in a run. */
  public long rowsIn() {
    return accounts().get(0).counts().rowsIn() + counted.damagedLines();
  }

  /** Damaged lines included. Rows that a filter removes are not rejected. */
  public long rowsRejected() {
    return counted.rowsRejected();
  }

  /** Whether the rejects would stop a run, because they have no place or are too many. */
  public boolean stopsARun() {
    return counted.stops();
  }

  /** Each with its step and reason. */
  public RowSet rejected() {
    job.requireCurrent();
    return new RowSet(job, counted.rejected().get());
  }
}
