assay: 1
source: ../out/orders.parquet
purpose: the sales figures
measure: {name: revenue, sum: revenue}
key: [order_id]
columns:
  price: {required: true}
  quantity: {between: [1, 100]}
  customer_id: {references: {source: ../out/customers.parquet, column: customer_id}}
