-- Each country's part of all revenue.
CREATE OR REPLACE VIEW shop.countries AS
SELECT country, SUM(total) AS total, ROUND(100 * SUM(total) / SUM(SUM(total)) OVER (), 1) AS percent
FROM shop.sales
GROUP BY country;
