# polars_check.py has the same rules.
assay: 1
source: listings.csv
purpose: the asking prices
measure: {name: prices, sum: price}
key: [id]
columns:
  price: {required: true, between: [2, null]}
  currency: {in: [USD, UAH]}
  area: {required: true}
rules:
  - {name: floor_exists, expect: floor < floors}
  - {name: rooms_fit, expect: area >= rooms * 8}
