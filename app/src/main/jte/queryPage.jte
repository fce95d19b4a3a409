@param dev.assay.studio.page.PageHead head
!{var links = head.links();}
@template.layout(title = "Query", head = head, scripts = java.util.List.of("editor"), content = @`
  <main class="page">
    <h1>Query</h1>
    <form class="stack" hx-post="${links.to("/query/run")}" hx-target="#result" hx-sync="this:drop" data-remember="query of ${links.open()}" data-clears="#result">
      <div class="field"><span>GoogleSQL. ${links.hasTable() ? "The open table is called source, and" : "Workspace tables go by name, and"} a file by its path in backticks. Of several queries, the last is shown.</span>
        <textarea name="sql" rows="8" aria-label="Query" data-code="sql" data-columns="columns" autofocus>${links.hasTable() ? "SELECT *\nFROM source\nLIMIT 100" : ""}</textarea></div>
      <div class="row">
        <button class="primary">Run</button><small>Ctrl+Enter</small>
        <label class="tick"><input type="checkbox" name="skip-damaged"> Leave out damaged lines</label>
        <span id="estimate" role="status" class="live" hx-post="${links.to("/query/estimate")}" hx-trigger="${links.hasTable() ? "load, " : ""}input delay:400ms from:closest form" hx-target="this" hx-swap="textContent" hx-sync="this:replace"></span>
      </div>
    </form>
    <div id="result"></div>
    @template.columnList(links)
  </main>
`)
