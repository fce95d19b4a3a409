@import dev.assay.studio.page.Charts
@param dev.assay.studio.web.Links links
@param boolean kept
@param java.util.List<String> names
@param String name
@param dev.assay.history.History history
@template.layout(title = "History", links = links, content = @`
  <main class="page">
    <h1>History</h1>
    @if(!kept)
      <p>Profiles and verdicts are saved in a workspace, and this folder has none.</p>
      <button class="primary" hx-post="/history/start">Keep history here</button>
    @elseif(names.isEmpty())
      <p class="muted">Nothing is saved yet. Each profile, verdict and run will be.</p>
    @else
      <form class="row" action="/history">
        <input type="hidden" name="open" value="${links.open()}">
        <label>Saved runs of <select name="name">
          @for(var each : names)<option value="${each}" selected="${each.equals(name)}">${each}</option>@endfor
        </select></label>
        <button>Show</button>
      </form>
      <h2>Over time</h2>
      <div class="columns">
        @for(var trend : history.trends().stream().sorted(java.util.Comparator.comparing(each -> each.flag().isEmpty())).toList())
          !{var points = Charts.line(trend);}
          <article class="card column">
            <header><h3>${trend.subject()}</h3><span class="tag">${trend.metric()}</span></header>
            <svg class="line" viewBox="0 0 300 80" role="img" aria-label="${trend.subject()}: ${trend.metric()} over time">
              <polyline points="${Charts.path(points)}"/>
              @for(int i = 0; i < points.size(); i++)
                <circle cx="${points.get(i)[0]}" cy="${points.get(i)[1]}" r="3"><title>Run ${trend.points().get(i).run()}: ${trend.shown(trend.points().get(i).value())}</title></circle>
              @endfor
            </svg>
            <p class="ends"><small>${trend.shown(trend.points().get(0).value())}</small><small class="warning">${trend.flag().orElse("")}</small><small>${trend.shown(trend.points().get(points.size() - 1).value())}</small></p>
          </article>
        @endfor
      </div>
      <section class="runs">@template.document(new dev.assay.history.History(history.runs(), java.util.List.of(), false).document())</section>
    @endif
  </main>
`)
