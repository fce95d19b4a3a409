@param dev.assay.studio.work.OpenTable table
@param String text
@param String version
!{var links = table.links();}
@template.layout(title = "Verdict", links = links, content = @`
  <main class="page">
    @if(text.isEmpty())
      <h1>What is the table for?</h1>
      <p>A table is fit or not for one purpose. Assay drafts the rules from what it holds today, and you can change them.</p>
      <form class="card stack narrow" hx-post="${links.to("/verdict/draft", "version", version)}" hx-swap="none">
        <label>Purpose <input name="purpose" required placeholder="third-quarter revenue"></label>
        <label>Name of the figure <input name="name" placeholder="revenue"></label>
        <label>It is the sum of <input name="sum" class="code" placeholder="amount"></label>
        <label>Over the rows where <input name="where" class="code" placeholder="status = 'paid'"></label>
        <p><button class="primary">Draft the checks</button></p>
      </form>
    @else
      <div id="verdict" hx-get="${links.to("/verdict/body")}" hx-trigger="load" data-errors="#verdict">
        <p class="waiting" role="status">Checking all rows</p>
      </div>
      <details>
        <summary>Edit the rules in ${table.checks().getFileName().toString()}</summary>
        <form class="stack" hx-post="${links.to("/verdict/text", "version", version)}" hx-swap="none">
          <label>Checks file <textarea name="text" rows="22" spellcheck="false">${text}</textarea></label>
          <p><button class="primary">Save and check</button></p>
        </form>
      </details>
    @endif
  </main>
`)
