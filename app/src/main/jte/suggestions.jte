@import java.util.Collection
@import java.util.Map
@import dev.assay.yaml.YamlText
@param dev.assay.studio.Links links
@param String title
@param String remark
@param java.util.List<dev.assay.suggest.Suggestion> suggestions
<h2>${title}</h2>
@if(!remark.isEmpty())<p class="muted">${remark}</p>@endif
@for(var suggestion : suggestions)
  !{var proposal = suggestion.proposal(); var form = dev.assay.studio.StepForm.of(proposal.step());}
  <form class="card suggestion" hx-post="${links.to("/prepare/edit")}" hx-swap="none">
    <h3>${proposal.title()}</h3>
    <small>In the sample, it ${suggestion.effect()}.</small>
    <input type="hidden" name="why" value="${proposal.title()}.">
    @if(proposal.step().get("map") instanceof Map<?, ?> map && map.get("values") instanceof Map<?, ?> clusters)
      <input type="hidden" name="verb" value="map">
      <input type="hidden" name="column" value="${map.get("column").toString()}">
      !{int index = 0;}
      @for(var cluster : clusters.entrySet())
        <fieldset>
          <label>Write as <input name="keep${index}" value="${cluster.getKey().toString()}"></label>
          <input type="hidden" name="merge${index}" value="${cluster.getKey().toString()}">
          @for(var spelling : (Collection<?>) cluster.getValue())
            <label class="tick"><input type="checkbox" name="merge${index}" value="${spelling.toString()}" checked> ${spelling.toString()}</label>
          @endfor
        </fieldset>
        !{index++;}
      @endfor
    @else
      <input type="hidden" name="step" value="${YamlText.block(proposal.step())}">
      <pre>${form.verb().isEmpty() ? form.yaml() : form.expression()}</pre>
      @for(var change : suggestion.examples().stream().limit(2).toList())
        <p class="change"><span>${change.before() == null ? "NULL" : change.before()}</span> → <span>${change.after() == null ? "NULL" : change.after()}</span></p>
      @endfor
    @endif
    @if(proposal.step().containsKey("join"))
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
