@param dev.assay.studio.page.PageHead head
!{var links = head.links();}
@template.layout(title = "Prepare", head = head, scripts = java.util.List.of("grid", "editor"), content = @`
  <main id="prepare" data-refreshes>
    <aside aria-label="Steps and suggestions">
      <form class="row" hx-post="${links.to("/suggest/ask")}" hx-target="#panel" hx-sync="aside:replace" hx-include="#column" data-errors="#panel" data-cancels>
        <input type="hidden" id="column" name="column">
        <input name="words" aria-label="Say what you want, in words" placeholder="Say what you want, in words" required>
        <button>Ask</button>
      </form>
      <form class="row" hx-post="${links.to("/steps/form")}" hx-target="#editor" hx-include="#column">
        <select name="new" aria-label="Kind of step">
          @for(var spec : dev.assay.studio.form.StepForms.ALL)<option value="${spec.id()}">${spec.title()}</option>@endfor
        </select>
        <button>New step</button>
        <button type="button" data-toggle="#join" aria-expanded="false">Find a join</button>
      </form>
      <form id="join" class="row" hx-post="${links.to("/suggest/join")}" hx-target="#panel" hx-sync="aside:replace" data-errors="#panel" hidden>
        <input name="table" aria-label="File or table to join" placeholder="File or table to join" required>
        <button>Find keys</button>
      </form>
      <div class="offers">
        <div id="editor"></div>
        <div id="examples" class="row"></div>
        <div id="panel" aria-live="polite" hx-sync="aside:replace" hx-disinherit="*" data-errors="#panel"></div>
      </div>
      <div class="recipe">
        <div id="steps" hx-get="${links.to("/steps")}" hx-trigger="load, file-changed from:body" hx-sync="this:replace" hx-disinherit="*" data-errors="#steps"></div>
        <div id="counts" hx-get="${links.to("/prepare/counts")}" hx-trigger="load delay:1200ms, file-changed from:body delay:1200ms" hx-sync="this:replace" hx-disinherit="*" data-errors="#counts" data-cancels></div>
      </div>
    </aside>
    <section class="sheet">
      <div>
        <div class="row bar">
          <div class="tabs" role="group" aria-label="View">
            @for(var view : java.util.List.of("Data", "Schema", "Graph", "SQL", "YAML"))
              <button data-view="${view.toLowerCase(java.util.Locale.ROOT)}" aria-pressed="${String.valueOf(view.equals("Data"))}">${view}</button>
            @endfor
          </div>
          <span id="shown" role="status">Reading the first rows</span>
          <button id="back" class="small" hidden>Back to the result</button>
          <span id="size" class="tag"></span>
        </div>
        <p id="caveat" class="banner"></p>
        <ul id="warnings" class="items"></ul>
      </div>
      <div id="grid"></div>
      <div id="view" data-errors="#view" hidden></div>
      <div id="yaml" hidden>@template.textPane(links.to("/file/text", "file", "recipe"))</div>
    </section>
    <datalist id="columns"></datalist>
  </main>
`)
