@import dev.assay.check.VerdictPage
@import dev.assay.report.Figures
@import dev.assay.studio.web.Links
@param dev.assay.check.Verdict verdict
@param Links links
@param java.util.List<String> notices = java.util.List.of()
<header class="card verdict ${verdict.isFit() ? "fit" : "unfit"}">
  <h1>${VerdictPage.headline(verdict)}</h1>
  <div class="figures">
    <p><b>${Figures.count(verdict.rows())}</b> ${verdict.rows() == 1 ? "row" : "rows"} in ${verdict.source()}${VerdictPage.scope(verdict).toString()}</p>
    <p><b>${Figures.count(verdict.rows() - verdict.undoubtedRows())}</b> ${verdict.rows() - verdict.undoubtedRows() == 1 ? "row" : "rows"} in doubt</p>
    @if(verdict.measure().isPresent())
      <p><b>${Figures.money(verdict.measure().get().money().amount())}</b> ${verdict.measure().get().name()}, as it stands</p>
      <p><b>${Figures.money(verdict.undoubtedTotal().orElseThrow())}</b> that nobody doubts</p>
    @endif
  </div>
  <p class="row checked">
    <small>Checked ${verdict.basis().checked().toString().substring(0, 19).replace('T', ' ')} UTC${verdict.basis().given().isEmpty() ? "" : ", with " + String.join(", ", verdict.basis().given())}.${verdict.basis().dependsOnClock() ? " A rule depends on the time, so this may not last." : ""}</small>
    @if(links.live())<button class="small" hx-post="${links.to("/refresh")}">Check again</button>@endif
  </p>
</header>
@template.notices(notices)
<ul class="items">
  @for(var rule : verdict.rules())
    @if(rule.status() == dev.assay.check.Verdict.Status.BROKEN)
      <li class="mark-bad">${rule.id()} could not run: ${rule.message()}</li>
    @endif
  @endfor
</ul>
@template.reasons(title = "Reasons", reasons = verdict.reasons(), verdict = verdict, links = links)
@template.reasons(title = "Accepted", reasons = verdict.accepted(), verdict = verdict, links = links, accepted = true)
@template.reasons(title = "Within tolerance", reasons = verdict.tolerated(), verdict = verdict, links = links)
<div class="halves">
  <section>@template.document(document = VerdictPage.bridge(verdict))</section>
  <section>
    <h2>Note to send</h2>
    <p id="note" class="card exact">${verdict.note()}</p>
    @if(links.live())
      <p class="row">
        <button data-copy="#note">Copy the note</button>
        <a class="button" href="${links.to("/verdict/rows", "download", "csv")}">Download failing rows</a>
        <a class="button" href="${links.to("/verdict/report")}">Download the report</a>
      </p>
    @endif
  </section>
</div>
