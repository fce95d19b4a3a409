@import dev.assay.check.Verdict
@import dev.assay.profile.Profile
@import dev.assay.report.Report
@import dev.assay.series.GapReport
@import dev.assay.studio.web.Links
@param Report report
@param String title
@param String style
<!doctype html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
  <title>${title}</title>
  $unsafe{"<style>" + style + "</style>"}
</head>
<body>
<main class="page">
  @if(report instanceof Profile profile)
    @template.profile(profile = profile, links = Links.NONE)
  @elseif(report instanceof Verdict verdict)
    @template.verdict(verdict = verdict, links = Links.NONE)
  @else
    @template.document(document = report.document())
    @if(report instanceof GapReport gaps)
      <h2>Timeline</h2>
      @template.timeline(report = gaps, listed = 0)
    @endif
  @endif
  <footer class="muted">Made with Assay.</footer>
</main>
</body>
</html>
