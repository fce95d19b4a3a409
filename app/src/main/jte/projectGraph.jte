@import dev.assay.studio.page.ProjectGraph
@param ProjectGraph graph
@param java.util.List<String> notices
@param dev.assay.studio.web.Links links
<datalist id="parameter-names" hx-swap-oob="true">@for(var name : graph.parameters())<option value="${name}"></option>@endfor</datalist>
<datalist id="files">@for(var column : graph.columns())@for(var state : column)<option value="${state.node().file()}"></option>@endfor@endfor</datalist>
@template.notices(notices)
<div class="stages">
  @for(var column : graph.columns())
    <div>
      @for(var state : column)
        !{var node = state.node();}
        <article class="card node ${ProjectGraph.tone(state)}" data-file="${node.file()}" data-after="${dev.assay.report.Json.array(node.after()).toString()}">
          <h3><a href="${ProjectGraph.address(links, node.file())}">${node.file()}</a></h3>
          <p><b>${state.upToDate() ? "Up to date" : "Due"}</b>
            <small>${state.last().map(last -> "last: " + last.label()).orElse("never built")}${state.built().map(time -> ", " + time.toString().substring(0, 16).replace('T', ' ') + " UTC").orElse("")}</small></p>
          <dl class="facts">
            @if(!node.after().isEmpty())<dt>After</dt><dd>${String.join(", ", node.after())}</dd>@endif
            @if(!node.reads().isEmpty())<dt>Reads</dt><dd>${String.join(", ", node.reads())}</dd>@endif
            @if(!node.writes().isEmpty())<dt>Writes</dt><dd>${String.join(", ", node.writes())}</dd>@endif
            @if(!node.parameters().isEmpty())<dt>Uses</dt><dd>${String.join(", ", node.parameters())}</dd>@endif
          </dl>
        </article>
      @endfor
    </div>
  @else
    <p class="muted">This folder has no recipes, checks or SQL files yet.</p>
  @endfor
</div>
