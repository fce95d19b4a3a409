@param dev.assay.studio.page.PageHead head
!{var links = head.links();}
@template.layout(title = "Verdict", head = head, scripts = java.util.List.of("editor"), content = @`
  <main class="page" data-refreshes>
    <div id="verdict" hx-get="${links.to("/verdict/body")}" hx-trigger="load, file-changed from:body" hx-sync="this:replace" hx-disinherit="*" data-errors="#verdict">
      <p class="waiting" role="status">Checking all rows</p>
    </div>
    <section id="rules" hx-get="${links.to("/rules")}" hx-trigger="load, file-changed from:body" hx-sync="this:replace" hx-disinherit="*" data-errors="#rules"></section>
    <details id="yaml">
      <summary>Edit the text</summary>
      @template.textPane(links.to("/file/text", "file", "checks"))
    </details>
    @template.columnList(links)
  </main>
`)
