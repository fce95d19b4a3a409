assay: 1
params:
  since: {type: DATE, default: 2026-01-01}
source: ../out/orders.parquet
measure: {name: revenue, sum: revenue}
steps:
  - filter: day >= @since
  - join: {with: ../out/customers.parquet, using: [customer_id]}
  - aggregate:
      by: [day, country, category]
      set: {orders: COUNT(*), total: SUM(revenue)}
destination: {table: shop.sales}
