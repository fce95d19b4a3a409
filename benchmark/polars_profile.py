"""The exact profile as a Polars expert would script it: the peer to beat.

Usage: polars_profile.py FILE [OPTIONS], where OPTIONS are arguments of read_csv, in JSON. Polars is told what Assay has
to find out.
"""
import json
import sys

import polars as pl

file = sys.argv[1]
if file.endswith(".parquet"):
    table = pl.read_parquet(file).cast(pl.String)
elif file.endswith(".jsonl"):
    table = pl.read_ndjson(file).cast(pl.String)
elif file.endswith(".xlsx"):
    table = pl.read_excel(file, infer_schema_length=0)
else:
    table = pl.read_csv(file, infer_schema=False, **json.loads(sys.argv[2] if sys.argv[2:] else "{}"))
value, number, count = pl.col("value"), pl.col("number"), pl.col("count")
queries = []
for name in table.columns:
    counts = (table.lazy().group_by(pl.col(name).alias("value")).agg(count=pl.len())
              .with_columns(number=value.cast(pl.Float64, strict=False)).cache())
    pattern = value.str.replace_all(r"\p{L}+", "A").str.replace_all("[0-9]", "9")
    queries += [
        counts.select(distinct=pl.len(), first=value.min(), last=value.max(), low=number.min(), high=number.max(),
                      total=(number * count).sum(), longest=value.str.len_chars().max()),
        counts.top_k(10, by="count"),
        counts.drop_nulls("number").sort("number").filter(count.cum_sum() >= count.sum() / 2).head(1),
        counts.group_by(pattern).agg(count.sum()).top_k(10, by="count"),
    ]
print(*pl.collect_all(queries), table.height - table.n_unique())
