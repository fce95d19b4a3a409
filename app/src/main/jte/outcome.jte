@param dev.assay.report.Document document
@param java.util.List<String> notices
@template.document(document)
@template.notices(notices)
