# yaml-language-server: $schema=../schemas/checks.schema.json
assay: 1
source: payments.csv
purpose: first-quarter revenue
measure: {name: revenue, sum: amount, where: "status = 'paid'"}
key: [payment_id]
columns:
  paid_at: {type: DATE, required: true, between: [2026-01-01, 2026-03-31]}
  plan: {required: true, in: [Starter, Plus, Studio], severity: warning}
  amount: {type: NUMERIC, required: true, between: [1, 500]}
  country: {required: true, matches: "[A-Z]{2}"}
rules:
  - name: known_status
    expect: status IN ('paid', 'refunded')
