@import dev.assay.studio.page.OpenRoutes
@param dev.assay.studio.work.OpenTable table
@param String version
!{var links = table.links();}
@template.layout(title = "Profile", links = links, content = @`
  <main class="page">
    <div class="row tools">
      <button class="small" data-toggle="#reading" aria-expanded="false">Change how it is read</button>
      <button class="small" hx-post="/refresh">Read again</button>
      <a class="button small" href="${links.to("/profile/report")}" download>Download the report</a>
    </div>
    <form id="reading" class="card fields" hx-post="${links.to("/reading", "version", version)}" hx-swap="none" hidden>
      @for(var name : dev.assay.source.ReadOptions.NAMES)
        <label>${name} <input name="${name}" value="${OpenRoutes.typed(table.source().options(), name)}" placeholder="worked out"></label>
      @endfor
      <p><button class="primary">Read it this way</button></p>
    </form>
    <div id="profile" hx-get="${links.to("/profile/body")}" hx-trigger="load" data-errors="#profile">
      <p class="waiting" role="status">Profiling all rows</p>
    </div>
  </main>
`)
