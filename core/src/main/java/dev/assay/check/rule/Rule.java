package dev.assay.check.rule;

import java.util.List;

/** One entry of a checks file. A new kind is one class, and one line in {@link RuleKinds}. */
public interface Rule {
  /** Called twice: on the source, to check the rule, and on the loaded rows, to run it. */
  List<RuleTest> prepare(RuleScope scope);

  /** Stops the run if the rule's keys have types that would make different cells equal. */
  default void requireSoundKeys(RuleScope scope) {}
}
