@param dev.assay.studio.web.Links links
@param dev.assay.studio.work.TextFile file
@param java.util.Optional<dev.assay.schedule.Schedule> registered
!{boolean written = file.yaml().root().has("schedule"); var active = registered.filter(found -> !found.paused());}
<input type="hidden" id="version" value="${file.version()}" data-file="recipe">
<p class="row">
  @if(active.isPresent())
    !{var cron = active.get().cron();}
    <span class="good">Active, at <code>${cron.expression()}</code>. Next run: ${java.time.LocalDateTime.ofInstant(active.get().next(), cron.zone()).toString().replace('T', ' ')} ${cron.zone().getId()}.</span>
    <small>It runs only while the studio or <code>assay schedule run</code> does.</small>
  @elseif(written)
    <span class="warning">Not active: the recipe has this schedule, but it is not registered here. Save it to start it.</span>
  @else
    <span class="muted">Not scheduled.</span>
  @endif
  @if(written || registered.isPresent())<button class="small" data-edit hx-post="${links.to("/run/unschedule")}">Remove</button>@endif
</p>
@if(links.hasParameters())<p class="muted">A scheduled run takes the defaults, and not this tab’s parameters.</p>@endif
<p class="warning">${registered.map(found -> found.problem()).orElse("")}</p>
