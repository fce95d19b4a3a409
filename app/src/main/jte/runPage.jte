@param dev.assay.studio.page.PageHead head
@param dev.assay.studio.work.TextFile file
@param dev.assay.studio.form.ItemForm destination
@param dev.assay.studio.form.ItemForm schedule
@param java.util.Optional<dev.assay.schedule.Schedule> registered
@param String name
!{var links = head.links(); var folder = name.replaceFirst("[^/]*$", "");}
@template.layout(title = "Run", head = head, scripts = java.util.List.of("editor"), content = @`
  <main class="page">
    <h1>${name}</h1>
    <div class="halves">
      <form id="destination" class="card" autocomplete="off" data-edit hx-post="${links.to("/run/destination")}" hx-target="#status" data-clears="#status">
        <h2>Destination</h2>
        @if(!folder.isEmpty())<p class="muted">Paths start from the recipe’s folder, <b>${folder}</b></p>@endif
        <div class="fields">@template.fields(form = destination)</div>
        <p class="row"><button>Save the destination</button> <button class="primary" name="run" value="yes">Run now</button> <small>Running saves it too.</small></p>
      </form>
      <div class="card">
        <form id="when" class="stack" data-edit hx-post="${links.to("/run/schedule")}" hx-swap="none">
          <h2>Schedule</h2>
          @template.fields(form = schedule)
          <p><button>Save the schedule</button></p>
        </form>
        <div id="schedule" hx-get="${links.to("/run/schedule")}" hx-trigger="file-changed from:body" data-errors="#schedule">
          @template.scheduleState(links = links, file = file, registered = registered)
        </div>
      </div>
    </div>
    <p class="row">
      <button hx-get="${links.to("/run/result")}" hx-target="#dialog-body">See the result</button>
      <button hx-get="${links.to("/run/rejects")}" hx-target="#dialog-body">See the rejected rows</button>
      <a class="button" data-download href="${links.to("/run/recipe")}">Download the YAML</a>
    </p>
    <section id="status" aria-live="polite" hx-get="${links.to("/run/status")}" hx-trigger="load" data-errors="#status"></section>
    <h2>Past runs</h2>
    <div hx-get="${links.to("/run/past")}" hx-trigger="load, run-ended from:body"></div>
    @template.columnList(links)
  </main>
`)
