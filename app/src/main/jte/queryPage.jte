@param dev.assay.studio.web.Links links
!{var open = links;}
@template.layout(title = "Query", links = links, content = @`
  <main class="page">
    <h1>Query</h1>
    <form class="stack" hx-post="${open.to("/query/run")}" hx-target="#result" data-errors="#result">
      <label>GoogleSQL. ${links.hasTable() ? "The open table is called source, and" : "Workspace tables go by name, and"} a file by its path in backticks.
        <textarea name="sql" rows="8" spellcheck="false" data-remember autofocus>${links.hasTable() ? "SELECT *\nFROM source\nLIMIT 100" : ""}</textarea></label>
      <div class="row">
        <button class="primary">Run</button><small>Ctrl+Enter</small>
        <span id="estimate" role="status" class="muted" hx-post="${open.to("/query/estimate")}" hx-trigger="load, input delay:400ms from:closest form" hx-target="this" hx-swap="textContent" hx-sync="this:replace" data-errors="#estimate"></span>
      </div>
    </form>
    <div id="result"></div>
  </main>
`)
