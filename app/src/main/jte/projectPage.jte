@param dev.assay.studio.web.Links links
@template.layout(title = "Project", head = dev.assay.studio.page.PageHead.of(links), content = @`
  <main class="page">
    <h1>Project</h1>
    <form id="build" class="card" hx-post="${links.to("/project/build")}" hx-target="#status" hx-sync="this:drop" data-clears="#status">
      <div class="fields">
        <label class="field">Build only <input name="select" list="files" placeholder="all files" autocomplete="off"></label>
        <label class="field tick"><input type="checkbox" name="all"> What is up to date too</label>
      </div>
      <p><button class="primary">Build</button></p>
    </form>
    <section id="status" aria-live="polite" hx-get="/project/status" hx-trigger="load" data-errors="#status"></section>
    <h2>Files, in the order of their build</h2>
    <div id="project" hx-get="${links.to("/project/graph")}" hx-trigger="load, build-ended from:body" hx-sync="this:replace" data-errors="#project">
      <p class="waiting">Reading the project</p>
    </div>
    <h2>Lineage</h2>
    <form class="row" hx-post="${links.to("/project/lineage")}" hx-target="#lineage" data-clears="#lineage">
      <input name="around" aria-label="Table or column" placeholder="A table or column, or all">
      <button>Show the lineage</button>
    </form>
    <div id="lineage"></div>
  </main>
`)
