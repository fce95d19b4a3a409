@param dev.assay.studio.work.OpenTable table
!{var links = table.links();}
@template.layout(title = "Prepare", links = links, content = @`
  <main id="prepare" data-open="${links.open()}">
    <section class="sheet">
      <div class="row bar">
        <div class="tabs" role="group" aria-label="View">
          <button data-view="data" aria-pressed="true">Data</button>
          <button data-view="schema" aria-pressed="false">Schema</button>
          <button data-view="graph" aria-pressed="false">Graph</button>
          <button data-view="sql" aria-pressed="false">SQL</button>
        </div>
        <span id="shown" role="status">Reading the first rows</span>
        <button id="back" class="small" hidden>Back to the result</button>
        <span id="size" class="tag"></span>
      </div>
      <div id="grid"></div>
      <div id="view" data-errors="#view" hidden></div>
    </section>
    <aside aria-label="Steps and suggestions">
      <form class="row" hx-post="${links.to("/prepare/ask")}" hx-target="#panel" hx-sync="aside:replace" hx-include="#column" data-errors="#panel">
        <input type="hidden" id="column" name="column">
        <input name="words" aria-label="Say what you want, in words" placeholder="Say what you want, in words" required>
        <button>Ask</button>
      </form>
      <div class="row" hx-target="#panel" hx-sync="aside:replace" hx-include="#column">
        <button class="small" hx-post="${links.to("/prepare/editor", "new", "set")}">New expression</button>
        <button class="small" hx-post="${links.to("/prepare/editor", "new", "filter")}">New filter</button>
        <button class="small" data-toggle="#join" aria-expanded="false">Join</button>
        <button class="small" hx-post="${links.to("/prepare/editor", "new", "")}">Other step</button>
      </div>
      <form id="join" class="row" hx-post="${links.to("/prepare/join")}" hx-target="#panel" hx-sync="aside:replace" data-errors="#panel" hidden>
        <input name="table" aria-label="File or table to join" placeholder="File or table to join" required>
        <button>Find keys</button>
      </form>
      <div id="panel" aria-live="polite" hx-sync="aside:replace" data-errors="#panel"></div>
      <div id="steps" hx-get="${links.to("/prepare/steps")}" hx-trigger="load, recipe-changed from:body" data-errors="#steps"></div>
    </aside>
  </main>
`)
