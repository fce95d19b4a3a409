assay: 1
source: orders.csv
steps:
  - filter: plan = 'Solo'
destination: {table: shop.solo, mode: view}
