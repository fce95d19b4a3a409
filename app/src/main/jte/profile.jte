@import dev.assay.profile.ProfilePage
@import dev.assay.profile.finding.FindingKind
@import dev.assay.report.Figures
@import dev.assay.studio.page.Charts
@param dev.assay.profile.Profile profile
@param dev.assay.studio.web.Links links
@param java.util.List<String> notices = java.util.List.of()
<h1>${profile.source()} <span class="muted">${Figures.count(profile.rows(), "row")}, ${Figures.count(profile.columns().size(), "column")}</span></h1>
<dl class="facts">
  @for(var fact : ProfilePage.facts(profile).entrySet())
    <dt>${fact.getKey()}</dt><dd>${fact.getValue()}</dd>
  @endfor
  @for(var notice : java.util.stream.Stream.concat(profile.reading().notices().stream(), notices.stream()).toList())
    <dt>Notice</dt><dd>${notice}</dd>
  @endfor
</dl>
<h2>What looks wrong</h2>
<ul class="items card findings">
  @for(var finding : profile.findings())
    <li class="mark-${ProfilePage.tone(finding).name().toLowerCase(java.util.Locale.ROOT)}">
      @template.opener(links = links, address = finding.rows() == 0 || (finding.isAboutLines() && finding.kind() != FindingKind.DAMAGED_LINES) ? null : links.to("/profile/rows", "finding", finding.id()), content = @`<span class="exact">${finding.message()}</span>`)
      @if(links.live() && finding.canBeARule())
        <button class="small" data-edit hx-post="${links.to("/verdict/rule", "finding", finding.id())}">Add a rule</button>
      @endif
    </li>
  @else
    <li class="mark-good">Nothing.</li>
  @endfor
</ul>
@if(links.live() && (Charts.ofTime(profile).isPresent() || profile.columns().stream().anyMatch(column -> column.type().isTemporal())))
  !{var found = Charts.ofTime(profile); boolean gaps = found.filter(finding -> finding.kind() == FindingKind.GAPS).isPresent();}
  <h2>Over time</h2>
  <section class="card">
    <form class="row" hx-get="${links.to("/profile/time")}" hx-trigger="load, change" hx-target="#time" data-errors="#time">
      <label>Show <select name="view"><option value="volume">Rows by day</option><option value="gaps" selected="${gaps}">Gaps</option></select></label>
      <label>Group by <select name="by">
        <option value="">nothing</option>
        @for(var name : Charts.groupings(profile))
          <option selected="${found.filter(finding -> finding.columns().contains(name)).isPresent()}" value="${name}">${name}</option>
        @endfor
      </select></label>
    </form>
    <div id="time"></div>
  </section>
@endif
<h2>Columns</h2>
@for(var fold : Charts.folds(profile))
  <details class="fold" open="${fold.get(0).equals(profile.columns().get(0))}">
    <summary hidden="${fold.size() == profile.columns().size()}">${fold.get(0).name()} to ${fold.get(fold.size() - 1).name()}</summary>
    <div class="columns">
      @for(var column : fold)
        @template.column(column = column, rows = profile.rows(), links = links)
      @endfor
    </div>
  </details>
@endfor
@template.document(document = ProfilePage.fieldsAndGroups(profile))
