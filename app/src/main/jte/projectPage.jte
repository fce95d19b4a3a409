@param dev.assay.studio.web.Links links
@template.layout(title = "Project", head = dev.assay.studio.page.PageHead.of(links), content = @`
  <main class="page">
    <h1>Project</h1>
    <form id="build" class="card" hx-post="/project/build" hx-target="#status" hx-sync="this:drop" data-clears="#status">
      <div class="fields">
        <div class="field wide">
          <span>Parameter, and its value <button type="button" class="icon" data-add aria-label="Add a line">+</button></span>
          <div class="cells">
            <input name="parameter" list="parameters" aria-label="Parameter" autocomplete="off">
            <input name="value" aria-label="Value of the parameter" placeholder="its default">
            <button type="button" class="icon" data-remove aria-label="Remove this line">✕</button>
          </div>
        </div>
        <label class="field">Run date <input type="date" name="run-date"></label>
        <label class="field">Build only <input name="select" list="files" placeholder="all files" autocomplete="off"></label>
        <label class="field tick"><input type="checkbox" name="all"> What is up to date too</label>
      </div>
      <p><button class="primary">Build</button></p>
    </form>
    <section id="status" aria-live="polite" hx-get="/project/status" hx-trigger="load" data-errors="#status"></section>
    <h2>Files, in the order of their build</h2>
    <div id="project" hx-post="/project/graph" hx-include="#build" hx-trigger="load, build-ended from:body, change from:#build" hx-sync="this:replace" data-errors="#project">
      <p class="waiting">Reading the project</p>
    </div>
    <h2>Lineage</h2>
    <form class="row" hx-post="/project/lineage" hx-include="#build" hx-target="#lineage" data-clears="#lineage">
      <input name="around" aria-label="Table or column" placeholder="A table or column; blank for all">
      <button>Show the lineage</button>
    </form>
    <div id="lineage"></div>
  </main>
`)
