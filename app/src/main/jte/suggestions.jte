@import dev.assay.report.Json
@import dev.assay.suggest.step.ProposedStep
@import dev.assay.yaml.YamlText
@param dev.assay.studio.web.Links links
@param String title
@param String remark
@param java.util.Optional<dev.assay.studio.page.SingleEdit> single
@param java.util.List<dev.assay.suggest.step.Suggestion> suggestions
<h2>${title}</h2>
@if(!remark.isEmpty())<p class="muted">${remark}</p>@endif
!{var correction = single.flatMap(edit -> edit.correction());}
@if(correction.isPresent())
  <form class="card suggestion" data-edit hx-post="${links.to("/steps/save")}" hx-swap="none">
    <h3>Correct only this cell</h3>
    <input type="hidden" name="suggested" value="step">
    <input type="hidden" name="step" value="${YamlText.inline(correction.get())}">
    <pre>${YamlText.block(correction.get().get("correct"))}</pre>
    @template.suggestionButtons(links = links, preferred = true)
  </form>
@endif
@for(var suggestion : suggestions)
  !{var proposal = suggestion.proposal(); var step = proposal.step().written();}
  <form class="card suggestion" data-edit hx-post="${links.to("/steps/save")}" hx-swap="none">
    <h3>${proposal.title()}${proposal.step() instanceof ProposedStep.Join ? " (in the sample)" : ""}</h3>
    @if(single.isPresent())
      <p class="effect warning">${single.get().warning(suggestion)}</p>
    @else
      <small class="effect">In the sample, it ${suggestion.effect()}.</small>
    @endif
    <div class="live" role="status" hx-post="${links.to("/steps/check")}" hx-trigger="input delay:250ms from:closest form" hx-target="this" hx-swap="textContent" hx-sync="this:replace"></div>
    <input type="hidden" name="why" value="${proposal.step() instanceof ProposedStep.Join ? "" : proposal.title() + "."}">
    @if(proposal.step() instanceof ProposedStep.Merge merge)
      <input type="hidden" name="suggested" value="map">
      <input type="hidden" name="column" value="${merge.column()}">
      !{int index = 0;}
      @for(var cluster : merge.values().entrySet())
        <fieldset>
          <label>Write as <input name="keep${index}" value="${cluster.getKey()}"></label>
          <input type="hidden" name="lead${index}" value="${Json.of(cluster.getKey()).toString()}">
          @for(var spelling : cluster.getValue())
            <label class="tick"><input type="checkbox" name="merge${index}" value="${Json.of(spelling).toString()}" checked> ${spelling}</label>
          @endfor
          <label class="tick lead"><input type="checkbox" name="merge${index}" value="${Json.of(cluster.getKey()).toString()}"> ${cluster.getKey()} too</label>
        </fieldset>
        !{index++;}
      @endfor
    @else
      <input type="hidden" name="suggested" value="step">
      <input type="hidden" name="step" value="${YamlText.inline(step)}">
      <pre>${proposal.step() instanceof ProposedStep.Assign ? YamlText.block(step.get("set")) : YamlText.block(step)}</pre>
      @for(var change : suggestion.examples().stream().limit(2).toList())
        <p class="change"><span>${change.before() == null ? "NULL" : change.before()}</span> → <span>${change.after() == null ? "NULL" : change.after()}</span></p>
      @endfor
    @endif
    @if(proposal.step() instanceof ProposedStep.Join)
      <label>Keep <select name="type">
        <option value="left">every row (left join)</option>
        <option value="inner">only rows that match (inner join)</option>
        <option value="full">the rows of both (full join)</option>
      </select></label>
    @endif
    @if(proposal.question().isPresent())<p class="warning">Ask: ${proposal.question().get()}</p>@endif
    @template.suggestionButtons(links = links, preferred = correction.isEmpty())
  </form>
@endfor
