assay: 1
source: orders.csv
measure: {name: revenue, sum: amount}
steps:
  - dedupe: {}
    why: One order was sent twice.
  - validate: {expect: amount < 100, reason: too dear}
rejects: {path: results/rejects.csv}
destination: {table: shop.clean, mode: merge, key: [id]}
schedule: {cron: "0 6 * * *", timezone: Europe/London, webhook: "http://127.0.0.1:9/hook"}
