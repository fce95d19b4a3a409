assay: 1
source: ../data/customers.csv
steps:
  - map: {column: country, values: {DE: [de], FR: [France], GB: [UK]}}
destination: {path: ../out/customers.parquet}
