@import dev.assay.studio.form.CheckForms
@import dev.assay.studio.page.ChecksPart
@param dev.assay.studio.page.FileBar bar
@param dev.assay.studio.web.Links links
@param java.util.List<dev.assay.studio.page.RuleRoutes.Line> lines
@param java.util.List<dev.assay.check.Decision> decisions
@param String problem
@template.fileBar(bar = bar, links = links, title = "Rules", problem = problem)
@if(!lines.isEmpty())
  <ul class="card lines">
    @for(var line : lines)
      !{var part = links.to("", "part", line.part().kind(), "at", line.part().at(), "was", line.was());}
      <li>
        <div><b>${line.name()}</b> <span class="muted exact">${line.summary()}</span></div>
        <button class="small" aria-label="Change the ${line.name()}" hx-get="/rules/form${part}" hx-target="#dialog-body">Change</button>
        @if(line.part().kind() != ChecksPart.Kind.HEAD)
          <button class="small" data-edit aria-label="Remove the ${line.name()}" hx-post="/rules/remove${part}">Remove</button>
        @endif
      </li>
    @endfor
    @for(int i = 0; i < decisions.size(); i++)
      !{var decision = decisions.get(i);}
      <li>
        <div><b>decision on ${decision.finding()}</b> <span class="muted"><q>${decision.why()}</q> ${decision.by().orElse("")}
          ${decision.accept().map(rows -> "where " + dev.assay.interactive.Expressions.text(rows)).orElse("")} ${decision.until().map(day -> "until " + day).orElse("")}</span></div>
        <button class="small" data-edit aria-label="Withdraw the decision on ${decision.finding()}" hx-post="${links.to("/decision/withdraw", "at", i)}">Withdraw</button>
      </li>
    @endfor
  </ul>
  <form class="row" hx-get="${links.to("/rules/form")}" hx-target="#dialog-body">
    <select name="new" aria-label="Kind of rule">
      @for(var spec : java.util.stream.Stream.concat(CheckForms.COLUMN.stream(), CheckForms.RULES.stream()).toList())<option value="${spec.id()}">${spec.title()}</option>@endfor
    </select>
    <button>Add a rule</button>
  </form>
@endif
