@param dev.assay.studio.page.PageHead head
!{var links = head.links();}
@template.layout(title = "Profile", head = head, content = @`
  <main class="page">
    <div class="row tools">
      <button class="small" data-toggle="#reading" aria-expanded="false">Change how it is read</button>
      <button class="small" hx-post="${links.to("/refresh")}">Read again</button>
      <a class="button small" href="${links.to("/profile/report")}">Download the report</a>
    </div>
    <section id="reading" class="card" hx-get="${links.to("/reading")}" hx-trigger="shown once" data-errors="#reading" hidden></section>
    <div id="profile" hx-get="${links.to("/profile/body")}" hx-trigger="load" data-errors="#profile">
      <p class="waiting" role="status">Profiling all rows</p>
    </div>
  </main>
`)
