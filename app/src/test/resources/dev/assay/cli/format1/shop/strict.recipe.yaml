assay: 1
source: orders.csv
steps:
  - validate: amount > 0
destination: {path: results/strict.csv}
