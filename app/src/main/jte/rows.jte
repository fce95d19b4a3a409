@import dev.assay.destination.ExportFormat
@param dev.assay.studio.page.RowsView view
<section class="paged" hx-target="closest .paged" hx-swap="outerHTML">
  @if(!view.title().isEmpty())<h2 class="exact">${view.title()}</h2>@endif
  @template.notices(view.notices())
  <div class="row">
    <p class="extent">${view.extent()}</p>
    @if(view.lastPage() > 0)
      <button id="first-page" class="small" hx-get="${view.address()}&page=0" disabled="${view.page() == 0}">First</button>
      <button id="previous-page" class="small" hx-get="${view.address()}&page=${view.page() - 1}" disabled="${view.page() == 0}">Previous</button>
      <button id="next-page" class="small" hx-get="${view.address()}&page=${view.page() + 1}" disabled="${view.page() == view.lastPage()}">Next</button>
      <button id="last-page" class="small" hx-get="${view.address()}&page=${view.lastPage()}" disabled="${view.page() == view.lastPage()}">Last</button>
    @endif
    <small class="pushed">Download all as</small>
    @for(var format : ExportFormat.values())
      <a class="button small" data-download href="${view.address()}&download=${format.ending()}" aria-label="Download as ${format.ending()}">${format.ending()}</a>
    @endfor
  </div>
  @template.rowTable(view.rows())
</section>
