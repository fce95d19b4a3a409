assay: 1
source: orders.csv
purpose: counting orders
key: [id]
