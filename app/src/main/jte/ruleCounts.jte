@import dev.assay.check.Count
@import dev.assay.check.Verdict.Status
@import dev.assay.report.Figures
@param dev.assay.check.Verdict verdict
@param java.util.List<dev.assay.check.Verdict.RuleResult> results
<ul class="items">
  @for(var result : results)
    <li class="mark-${result.status() == Status.PASSED ? "good" : result.status() == Status.FAILED || result.status() == Status.BROKEN ? "bad" : "warning"}">
      <span><code>${result.id()}</code> ${result.status().label()}: ${result.unit() == Count.Unit.ROW ? Figures.count(result.failed()) + " of " + Figures.count(result.tested()) + " fail" : new Count(result.failed(), result.unit()).toString()}${result.skipped() == 0 ? "" : ", " + Figures.count(result.skipped()) + " skipped"}. ${result.message()}</span>
    </li>
  @endfor
  <li>With this: ${dev.assay.check.VerdictPage.headline(verdict)}. ${Figures.count(verdict.rows(), "row")}${verdict.measure().map(total -> "; " + total.name() + " " + Figures.money(total.money().amount())).orElse("")}.</li>
</ul>
