@import dev.assay.history.History
@import java.util.List
@param dev.assay.studio.web.Links links
@param boolean kept
@param List<String> feeds
@param String chosen
@param java.util.Map<String, History> histories
@template.layout(title = "History", head = dev.assay.studio.page.PageHead.of(links), content = @`
  <main class="page">
    <h1>History</h1>
    @if(!kept)
      <p>Profiles and verdicts are saved in a workspace, and this folder has none.</p>
      <button class="primary" hx-post="/history/start">Keep history here</button>
    @else
      <form class="row" action="/history" hidden="${feeds.isEmpty()}">
        !{var carried = links.carried();}
        @for(int i = 0; i < carried.size(); i += 2)<input type="hidden" name="${carried.get(i).toString()}" value="${carried.get(i + 1).toString()}">@endfor
        <label>Saved runs of <select name="name">
          @if(links.hasTable())<option value="">the open table</option>@endif
          @for(var feed : feeds)<option value="${feed}" selected="${feed.equals(chosen)}">${feed}</option>@endfor
        </select></label>
        <button>Show</button>
      </form>
      @for(var feed : histories.entrySet())
        !{var history = feed.getValue();}
        <h2>${feed.getKey()}</h2>
        @if(history.runs().size() == dev.assay.history.SavedRuns.MOST_RUNS)<p class="muted">These are the last ${history.runs().size()} runs.</p>@endif
        <div class="columns">
          @for(var trend : history.trends().stream().sorted(java.util.Comparator.comparing(each -> each.flag().isEmpty())).toList())
            @template.trend(trend)
          @endfor
        </div>
        <section class="runs">@template.document(new History(history.runs(), history.trends(), false, history.undelivered()).document())</section>
      @else
        <p class="muted">Nothing is saved yet${links.hasTable() ? " of this table" : ""}. Each profile, verdict and run will be.</p>
      @endfor
    @endif
  </main>
`)
