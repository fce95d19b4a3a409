@import dev.assay.report.Figures
@param java.util.List<dev.assay.recipe.StepAccount> accounts
@param dev.assay.studio.web.Links links
@if(accounts.isEmpty())
  <button class="small" hx-get="${links.to("/prepare/counts", "asked", "yes")}" hx-target="#counts">Count on all rows</button>
@else
  <small>On all rows: ${Figures.count(accounts.get(0).counts().rowsIn())} in, ${Figures.count(accounts.get(accounts.size() - 1).counts().rowsOut())} out.</small>
  @for(var account : accounts.subList(1, accounts.size()))
    !{long lost = account.nulled().values().stream().mapToLong(cells -> cells).sum(); long moved = account.counts().rowsOut() - account.counts().rowsIn();}
    <small id="count${account.step()}" class="warning" hx-swap-oob="true">${moved == 0 ? "" : (moved > 0 ? "+" : "") + Figures.count(moved, "row")} ${lost == 0 ? "" : Figures.count(lost) + " to NULL"}</small>
  @endfor
@endif
