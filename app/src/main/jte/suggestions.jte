@import dev.assay.suggest.step.ProposedStep
@import dev.assay.yaml.YamlText
@param dev.assay.studio.web.Links links
@param String title
@param String remark
@param java.util.List<dev.assay.suggest.step.Suggestion> suggestions
<h2>${title}</h2>
@if(!remark.isEmpty())<p class="muted">${remark}</p>@endif
@for(var suggestion : suggestions)
  !{var proposal = suggestion.proposal(); var form = dev.assay.studio.form.StepForm.of(proposal.step().written());}
  <form class="card suggestion" hx-post="${links.to("/prepare/edit")}" hx-swap="none">
    <h3>${proposal.title()}</h3>
    <small>In the sample, it ${suggestion.effect()}.</small>
    <input type="hidden" name="why" value="${proposal.title()}.">
    @if(proposal.step() instanceof ProposedStep.Merge merge)
      <input type="hidden" name="verb" value="map">
      <input type="hidden" name="column" value="${merge.column()}">
      !{int index = 0;}
      @for(var cluster : merge.values().entrySet())
        <fieldset>
          <label>Write as <input name="keep${index}" value="${cluster.getKey()}"></label>
          <input type="hidden" name="merge${index}" value="${cluster.getKey()}">
          @for(var spelling : cluster.getValue())
            <label class="tick"><input type="checkbox" name="merge${index}" value="${spelling}" checked> ${spelling}</label>
          @endfor
        </fieldset>
        !{index++;}
      @endfor
    @else
      <input type="hidden" name="step" value="${YamlText.block(proposal.step().written())}">
      <pre>${form.verb().isEmpty() ? form.yaml() : form.expression()}</pre>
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
    @template.stepButtons(links = links)
  </form>
@endfor
