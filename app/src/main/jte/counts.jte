@import dev.assay.report.Figures
@param dev.assay.interactive.RecipeCounts counts
@param dev.assay.studio.web.Links links
!{var accounts = counts.accounts(); long filtered = accounts.stream().mapToLong(each -> each.counts().filtered()).sum();}
<small>On all rows: ${Figures.count(counts.rowsIn())} in, ${Figures.count(accounts.get(accounts.size() - 1).counts().rowsOut())} out${filtered == 0 ? "" : ", " + Figures.count(filtered) + " filtered"}.</small>
@if(counts.rowsRejected() > 0)
  <button class="small bad" hx-get="${links.to("/prepare/rejected")}" hx-target="#dialog-body">See ${Figures.count(counts.rowsRejected(), "rejected row")}</button>
  @if(counts.stopsARun())<small class="bad">They would stop a run. On the Run page, say where they go and how many may.</small>@endif
@endif
@for(var account : accounts.subList(1, accounts.size()))
  !{var rows = account.counts(); long lost = account.nulled().values().stream().mapToLong(cells -> cells).sum(); long changed = account.changed().values().stream().mapToLong(cells -> cells).sum(); long moved = rows.rowsOut() - rows.rowsIn() + rows.filtered() + rows.rejected();}
  <small id="count${account.step()}" hx-swap-oob="true">
    @if(rows.filtered() > 0)${Figures.count(rows.filtered())} filtered @endif
    @if(rows.rejected() > 0)<span class="bad">${Figures.count(rows.rejected())} rejected</span> @endif
    @if(moved != 0)${moved > 0 ? "+" : ""}${Figures.count(moved, "row")} @endif
    @if(account.unmatched().orElse(0) > 0)<span class="warning">${Figures.count(account.unmatched().getAsLong())} unmatched</span> @endif
    @if(changed > 0)${Figures.count(changed, "cell")} changed @endif
    @if(lost > 0)<span class="warning">${Figures.count(lost)} to NULL</span>@endif
  </small>
@endfor
