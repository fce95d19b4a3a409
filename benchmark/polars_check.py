"""The rules of listings.checks.yaml as a Polars expert would write them. Usage: polars_check.py FILE

It prints the rows and the money of the table, of each reason, and of the rows in doubt. Polars is told the types, reads
only the columns that the rules name, and stops at a cell that does not fit.
"""
import sys

import polars as pl

col = pl.col
number = pl.Float64
types = {"id": pl.Int64, "price": pl.Int64, "floor": number, "floors": number, "area": number, "rooms": number}
fails = {
    "duplicate_key:id": ~col("id").is_first_distinct() & col("id").is_not_null(),
    "missing:id": col("id").is_null(),
    "missing:price": col("price").is_null(),
    "out_of_range:price": col("price") < 2,
    "not_in_set:currency": ~col("currency").is_in(["USD", "UAH"]),
    "missing:area": col("area").is_null(),
    "floor_exists": col("floor") >= col("floors"),
    "rooms_fit": col("area") < col("rooms") * 8,
}
fails = {name: rows.fill_null(False) for name, rows in fails.items()}
groups = {"all": pl.repeat(True, pl.len()), **{name: col(name) for name in fails}, "doubted": pl.any_horizontal(*fails)}
sums = (pl.scan_csv(sys.argv[1], infer_schema=False, schema_overrides=types)
        .select("price", **fails)
        .select(pl.struct(rows=rows.sum(), money=col("price").filter(rows).sum()).alias(name)
                for name, rows in groups.items())
        .collect(engine="streaming").row(0, named=True))
for name, found in sorted(sums.items()):
    if found["rows"]:
        print(name, found["rows"], found["money"])
