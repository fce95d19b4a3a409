# yaml-language-server: $schema=../schemas/recipe.schema.json
assay: 1
source: payments.csv
measure: {name: revenue, sum: SAFE_CAST(amount AS NUMERIC), where: "status = 'paid'"}
steps:
  - dedupe: {}
    why: Some days were exported twice.
  - set:
      plan: INITCAP(NULLIF(TRIM(plan), ''))
      amount: REPLACE(amount, ',', '.')
  - cast: {amount: NUMERIC}
  - validate: {expect: amount BETWEEN 1 AND 500, reason: the amount is not a plan's price}
  - filter: paid_at BETWEEN '2026-01-01' AND '2026-03-31'
    why: Later payments belong to the next quarter.
rejects: {path: out/rejects.csv}
destination: {path: out/payments.parquet}
schedule: {cron: "0 6 * * *", timezone: Europe/London}
