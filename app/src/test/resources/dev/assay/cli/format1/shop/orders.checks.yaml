assay: 1
source: orders.csv
purpose: March revenue
measure: {name: revenue, sum: amount}
columns:
  amount: {type: NUMERIC, between: [0, 100]}
  plan: {in: [Plus, Solo]}
schedule: {cron: "30 7 * * 1", timezone: Europe/Berlin}
decisions:
  - finding: out_of_range:amount
    accept: amount < 0
    why: Refunds are negative.
    by: finance
    date: 2026-04-01
  - finding: out_of_range:amount
    accept: id = 4
    why: A yearly contract.
    date: 2026-04-01
    until: 2999-12-31
  - finding: not_in_set:plan
    why: Team is new.
    date: 2026-04-02
