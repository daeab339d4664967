-- What the random queries do not reach: names, clauses, literals, text as people write it, and mistakes.
spark.sql.session.timeZone=America/Los_Angeles
CREATE TEMP VIEW sales AS VALUES (1, 10, 'tea', 2, 3.5), (2, 10, 'jam', 1, 4.0), (3, 20, 'tea', 5, 3.25), (4, 20, 'bread', NULL, 2.0), (5, 40, 'tea', 1, NULL), (6, NULL, 'jam', 3, 4.5) AS v(id, customer, item, units, price)
CREATE TEMP VIEW customers (customer, name, home) AS VALUES (10, 'Ada', named_struct('city', 'Oslo', 'zip', 1)), (20, 'Bo', named_struct('city', 'Bern', 'zip', 2)), (30, 'Cy', NULL)
CREATE TEMP VIEW sales AS SELECT 1
SELECT 1, -1, 2147483648, -2147483648, 9223372036854775808, 1Y, 1S, 1L, 1.0, .5, 1., 1e3, 1.5F, 1D, 1BD, 0.00001, 1e-7BD, true, NULL, X'0aF'
SELECT 'a' 'b', "it's", 'it''s', 'tab\t\u0041\101\%\q', r'\d', DATE '2020-1-2', TIMESTAMP '2020-01-02 03:04:05.60', TIMESTAMP_NTZ '2020-01-02'
SELECT 1 + 2 * 3, 1 - 2 - 3, 7 div 2 * 2, 1 || 2 || 3, 1 | 2 & 3, - - 1, +1, -(1), NOT 1 = 2 AND true OR false, 1 < 2 = true, '1'::int + 1, mod(5, 3), negative(1), power(2, 3), pi(), ceiling(1.5)
SELECT ID, Sales.Item, upper(ITEM), CAST(units AS STRING), CAST(units + 1 AS STRING), CAST(CAST(id AS BIGINT) AS STRING), try_cast(id AS VARCHAR(3)), `price` AS `a b` FROM sales
SELECT home.city, c.home.ZIP + 1, home['city'], upper(home.city), CAST(home.zip AS STRING), struct(home.city, name AS n, 1), home.*, c.* FROM customers c
SELECT string(id), int(price) + 1, double(units + 1), array(id, units)[0], element_at(array(id, units), -1), split(item, 'e')[id - id] FROM sales
SELECT id + 1 AS next, next * 2 AS twice, next + 2 FROM sales
SELECT cos(id), tan(id), asin(0.5), acos(2), sinh(1), cosh(1), hypot(id, 2), expm1(1), radians(90), e(), positive(id), shiftright(-id, 1), id ^ 3, try_subtract(id, 1), ifnull(units, 0), isnull(units), isnotnull(units) FROM sales
SELECT sha1(item), sha(item), unbase64('dGVh'), ucase(item), lcase(item), len(item), char_length(item), character_length(item), char(65), position('a', item), locate('a', item), printf('%d', id), regexp_like(item, 'a'), regexp(item, 'a'), item REGEXP 'a', trim(TRAILING 'a' FROM item), replace(item, 'a'), regexp_replace(item, 'a', 'o', 3) FROM sales
SELECT timestamp_millis(id), try_to_date(item), try_to_date('2020', 'yyyy'), day('2020-01-02'), dateadd('2020-01-02', 1), date_diff('2020-01-02', '2020-01-01'), to_unix_timestamp('2020', 'yyyy'), cardinality(array(1)), array_size(array(1)), concat(X'01', X'02'), substring(X'010203', 2), length(X'0102'), format_number(price, '0.0') FROM sales
SELECT first_value(id), last_value(id), bool_and(id > 1), some(id > 1), any(id > 1), var_samp(id), stddev_samp(id), stddev_pop(id), std(id), avg(DISTINCT units), sort_array(collect_list(DISTINCT item)) FROM sales
SELECT DISTINCT s.item FROM sales s ORDER BY s.item DESC
SELECT DISTINCT item FROM sales ORDER BY id
SELECT DISTINCT id % 2 FROM sales ORDER BY id % 2
SELECT item, sum(units) FROM sales GROUP BY item HAVING sum(units) > 1 ORDER BY sum(units) DESC
SELECT item, count(*) FROM sales GROUP BY item ORDER BY count(*) DESC, 1
SELECT item FROM sales ORDER BY price DESC, id
SELECT units AS id FROM sales ORDER BY id, sales.id DESC
SELECT item, sum(units) AS units FROM sales GROUP BY item HAVING sum(units) > 3 ORDER BY max(id)
SELECT count(*) FROM sales GROUP BY id % 2, item HAVING item <> 'jam'
SELECT upper(item), count(1) n, count(*) + sum(id) FROM sales GROUP BY upper(item) HAVING n > 1 ORDER BY upper(item) DESC
SELECT item, customer, max(price), 1 FROM sales GROUP BY ALL
SELECT sum(id) FROM sales HAVING count(*) > 100
SELECT count(*), count(DISTINCT item), sum(units), collect_list(id), first(id), avg(price), stddev(id) FROM sales WHERE id < 0
SELECT first(units), last(units), first(customer, true), last(customer) IGNORE NULLS, any_value(id), mean(id), array_agg(id), every(id > 0), percentile(id, 0.3), variance(units), min_by(id, price) FROM sales
SELECT explode(collect_list(id)) FROM sales
SELECT * FROM sales JOIN customers USING (customer)
SELECT * FROM sales NATURAL FULL JOIN customers
SELECT s.customer, c.customer, c.* FROM sales s LEFT JOIN customers c USING (customer) JOIN sales o ON o.customer = c.customer WHERE o.id = 1
SELECT a.id, b.id FROM sales a, sales b WHERE a.item = b.item AND a.id < b.id
SELECT count(*) FROM sales CROSS JOIN customers
WITH big AS (SELECT * FROM sales WHERE units > 1), bigger (n) AS (SELECT id FROM big WHERE units > 2) SELECT n, item FROM big JOIN bigger ON id = n
SELECT id, (SELECT max(units) FROM sales), EXISTS (SELECT 1 FROM customers), id * 10 IN (SELECT customer FROM customers) FROM sales
SELECT (SELECT id FROM sales)
(SELECT id FROM sales ORDER BY id DESC LIMIT 2) UNION ALL SELECT customer FROM customers UNION SELECT 1.5 ORDER BY id
SELECT id, e.letter FROM sales LATERAL VIEW explode(split(item, '')) e AS letter WHERE letter > 'm'
SELECT posexplode(array('a', 'b')) AS (n, letter)
SELECT * FROM range(10, 0, -3)
SELECT CAST(x AS INT) n FROM VALUES ('1'), ('one') AS v(x) WHERE x RLIKE '^[0-9]+$'
SELECT CASE WHEN id > 100 THEN 1 / 0 ELSE 0 END FROM sales
SELECT x, try_cast(x AS DATE), try_cast(x AS TIMESTAMP), try_cast(x AS TIMESTAMP_NTZ) FROM VALUES '2020', '2020-1', ' 2020-1-2 ', '2020-01-02T', '2020-01-02 x', '20-01-02', '2020-02-30', '2020/01/02', '2020-01-02 3', '2020-01-02 3:4', '2020-01-02T03:04:05.1234567Z', '2020-01-02 03:04:05 +1:00', '2020-01-02 03:04:05 Asia/Seoul', '2020-01-02 03:04+01', '2020-01-02 24:00:00', '2020-01-02 03:04:05.', '+12020-01-02', '-0044-03-15', '20200102', '', '2020-01-02 03:04:05 PST', '2020-01-02 03:04:05+0530' AS v(x)
SELECT x, try_cast(x AS INT), try_cast(x AS DOUBLE), try_cast(x AS DECIMAL(5,1)), try_cast(x AS BOOLEAN) FROM VALUES '1.', '.5', '+', '1d', '0x1F', '1,000', '\t7\n', '٣', 'inf', '-NaN', '1e400', '9999.95', 'Yes', ' f ', '2147483648', '1e-50', '007' AS v(x)
SELECT x, f, try_to_timestamp(x, f) FROM VALUES ('31/12/99', 'dd/MM/yy'), ('5 jan 2021 7:05 pm', 'd MMM yyyy h:mm a'), ('2021-02-30', 'yyyy-MM-dd'), ('20210304050607', 'yyyyMMddHHmmss'), ('12:00:01.5', 'HH:mm:ss.SSS'), ('2021-060', 'yyyy-DDD'), ('2021-03-04T05:06+02:00', "yyyy-MM-dd'T'HH:mmXXX"), ('2021-03', 'yyyy-MM[-dd]'), ('nonsense', 'yyyy') AS v(x, f)
SELECT to_date('1/2/2020', 'M/d/yyyy'), to_timestamp('2020', 'yyyy'), unix_timestamp('2020-01-02 03:04:05'), from_unixtime(0, 'yyyy'), extract(YEAR FROM DATE '2020-01-02'), date_part('month', DATE '2020-01-02'), substring('abc' FROM 2 FOR 1), 'a%' LIKE 'a!%' ESCAPE '!'
SELECT to_date('x', 'yyyy')
SELECT date_format(DATE '2020-01-02', 'YYYY')
SELECT current_date = to_date(current_timestamp()), now() > TIMESTAMP '2020-01-01'
SELECT DATE '2020-13-01'
SELECT 300Y
SELECT CAST(1 AS NUMBER)
SELECT CAST(1 AS DATE)
SELECT cost FROM sales
SELECT home.street FROM customers
SELECT name.first FROM customers
SELECT customer FROM sales, customers
SELECT * FROM refunds
SELECT nothing(1)
SELECT upper('a', 'b')
SELECT id FROM sales GROUP BY item
SELECT id, count(*) FROM sales
SELECT max(count(*)) FROM sales
SELECT id FROM sales WHERE count(*) > 1
SELECT id FROM sales WHERE id
SELECT id FROM sales ORDER BY 2
SELECT id FROM sales LIMIT -1
SELECT id FROM sales UNION SELECT 1, 2
SELECT id FROM sales UNION SELECT array(1)
SELECT * FROM sales JOIN customers USING (name)
SELECT size(explode(array(array(1))))
SELECT 'a' + 'b'
SELECT true + 1
SELECT 'true' AND true
SELECT map('a', 1) = map('a', 1)
SELECT map(1, 2, 1, 3)
SELECT DISTINCT map(1, id) FROM sales
SELECT sum(x) FROM VALUES 9223372036854775807, 1 AS v(x)
SELECT sum(x) FROM VALUES 99999999999999999999999999999999999999, 1 AS v(x)
SELEC 1
SELECT 1 +
