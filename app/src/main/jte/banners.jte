@import dev.assay.report.Figures
@import dev.assay.studio.work.ReadingChange
@param dev.assay.studio.page.Banners banners
@param dev.assay.studio.web.Links links
@if(!banners.saved().isEmpty())<p id="read-as" class="banner">${banners.saved()}</p>@endif
@if(!banners.tried().isEmpty())
  <p id="looking" class="banner">
    <span>This tab reads it with <code>${banners.tried()}</code>,
      @if(banners.unsavedIn().isEmpty())
        which is not saved yet. A new recipe or checks file takes it.
      @else
        which is not saved in ${Figures.list(banners.unsavedIn())}. Verdict, Prepare and Run go by their files.
      @endif
    </span>
    <button class="small" hx-post="${links.to("/reading/save")}">Save this reading</button>
    <a class="button small" href="${links.withReading(ReadingChange.of(links.reading()).choosingTable().text()).to("/profile")}">Stop looking</a>
  </p>
@endif
@if(!banners.ofAnotherDay().isEmpty())
  <p id="feed" class="banner">
    <span>This feed has ${Figures.list(banners.ofAnotherDay())} already, for another of its files.</span>
    <button class="small primary" hx-post="${links.to("/feed/follow")}">Use ${banners.ofAnotherDay().size() == 1 ? "it" : "them"} for this file</button>
  </p>
@endif
@for(var file : banners.ofEveryDay())
  <p class="banner every-day"><span><a href="${links.turningTo(file).firstPage()}">${file}</a> reads this feed’s files by a pattern or a parameter. What you edit here is for this file alone.</span></p>
@endfor
