@import java.util.List
@param dev.assay.studio.work.OpenTable table
@param java.util.Map<String, String> fields
@param String version
@param String next
!{var links = table.links(); var target = fields.getOrDefault("destination.path", fields.get("destination.table"));}
@template.layout(title = "Run", links = links, content = @`
  <main class="page">
    <h1>${table.recipe().getFileName().toString()}</h1>
    <div class="halves">
      <form class="card stack" hx-post="${links.to("/run/destination", "version", version)}" hx-swap="none">
        <h2>Destination</h2>
        <label>File or table <input name="destination" value="${target}" placeholder="out/clean.parquet or reports.clean" required></label>
        <label>Write mode <select name="mode">
          @for(var mode : List.of("replace", "append", "incremental", "merge", "view"))
            <option value="${mode}" selected="${mode.equals(fields.get("destination.mode"))}">${mode}</option>
          @endfor
        </select></label>
        <label class="if-merge if-incremental">Key columns <input name="key" value="${fields.get("destination.key")}"></label>
        <label class="if-incremental">Rising column <input name="column" value="${fields.get("destination.column")}"></label>
        <label class="if-incremental">Look back <input name="lookback" value="${fields.get("destination.lookback")}" placeholder="3d"></label>
        <label>Rejected rows go to <input name="rejects" value="${fields.getOrDefault("rejects.path", fields.get("rejects.table"))}" placeholder="nowhere: one stops the run"></label>
        <p><button>Save the destination</button></p>
      </form>
      <form class="card stack" hx-post="${links.to("/run/schedule", "version", version)}" hx-swap="none">
        <h2>Schedule</h2>
        <label>When, as cron <input name="cron" class="code" value="${fields.get("schedule.cron")}" placeholder="0 6 * * *" list="times" required></label>
        <datalist id="times"><option value="0 * * * *">Every hour</option><option value="0 6 * * *">Every day at 06:00</option><option value="0 6 * * 1">Mondays at 06:00</option></datalist>
        <label>Time zone <input name="timezone" value="${fields.get("schedule.timezone")}" placeholder="UTC"></label>
        <label>Webhook for failures <input name="webhook" type="url" value="${fields.get("schedule.webhook")}"></label>
        <p class="row">
          <button disabled="${target == null}">Save the schedule</button>
          @if(!next.isEmpty())
            <button type="button" hx-post="${links.to("/run/schedule", "version", version, "remove", "yes")}">Remove</button>
            <small>Next run: ${next}</small>
          @endif
        </p>
      </form>
    </div>
    <p class="row">
      <button class="primary" hx-post="${links.to("/run/start")}" hx-target="#status" data-errors="#status" disabled="${target == null}">Run now</button>
      <button hx-get="${links.to("/run/result")}" hx-target="#dialog-body" disabled="${target == null}">See the result</button>
      <a class="button" href="${links.to("/run/recipe")}" download>Download the YAML</a>
      @if(target == null)<small>Save a destination first.</small>@endif
    </p>
    <section id="status" aria-live="polite"  data-errors="#status"></section>
    <h2>Past runs</h2>
    <div hx-get="${links.to("/run/past")}" hx-trigger="load, run-ended from:body"></div>
  </main>
`)
