assay: 1
source: ../data/orders-*.csv
measure: {name: revenue, sum: revenue}
steps:
  - dedupe: {}
    why: The till sends its last order again after a restart.
  - cast: {quantity: INT64}
  - set: {sku: UPPER(sku)}
  - join: {with: ../data/products.csv, using: [sku]}
  - set: {revenue: quantity * price}
rejects: {path: ../out/rejected_orders.csv, max: 10%}
destination: {path: ../out/orders.parquet}
