@import dev.assay.report.Figures
@import dev.assay.studio.page.DecisionRoutes
@param String title
@param java.util.List<dev.assay.check.Reason> reasons
@param dev.assay.check.Verdict verdict
@param dev.assay.studio.web.Links links
@param boolean accepted = false
@if(!reasons.isEmpty())
  <h2>${title}</h2>
  <div class="card"><table class="reasons">
    <thead><tr>
      <th>What is wrong</th><th class="number">Count</th>
      <th class="number">${verdict.measure().map(total -> total.name()).orElse("")}</th><th></th>
    </tr></thead>
    <tbody>
    @for(var reason : reasons)
      <tr>
        <td>
          <span class="exact">${reason.message()} ${reason.examples().isEmpty() ? "" : "Such as " + Figures.list(reason.examples()) + "."}</span>
          @for(var decision : reason.decisions())<q>${decision.why()}</q> ${decision.by().orElse("")}@endfor
          <br><code class="muted">${reason.id()}</code>
          @if(reason.severity() == dev.assay.check.Severity.WARNING)<span class="tag">warning</span>@endif
        </td>
        <td class="number">${reason.extent()}@if(!reason.extent().equals(reason.count().toString()))<br><small>${reason.count().toString()}</small>@endif</td>
        <td class="number money">${reason.money().map(money -> money.describe()).orElse("")}</td>
        <td class="number">
          @if(links.live())
            @if(reason.hasRows())
              <button class="small" hx-get="${links.to("/verdict/rows", "reason", reason.id(), accepted ? "accepted" : "standing", "yes")}" hx-target="#dialog-body">Rows</button>
            @endif
            @if(!accepted && reason.count().number() > 0)
              <button class="small" hx-get="${links.to("/decision", "reason", reason.id(), "covered", DecisionRoutes.extent(reason.extent(), reason.money()))}" hx-target="#dialog-body">Decide</button>
            @endif
          @endif
        </td>
      </tr>
    @endfor
    </tbody>
  </table></div>
@endif
