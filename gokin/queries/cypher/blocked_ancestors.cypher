// The common ancestors that are not disjunctive. With n(x, u) the number of upward paths from x to u,
// v lies on all of them when n(x, u) = n(x, v) * n(v, u). u is blocked when one v does so for both a and b.
MATCH (x:Term)-[:<<relations>>*0.. {gokin: true}]->(t:Term)
WHERE x.gokin_key IN [$a, $b]
WITH t.gokin_key AS ancestor, count(CASE WHEN x.gokin_key = $a THEN 1 END) AS from_a,
                              count(CASE WHEN x.gokin_key = $b THEN 1 END) AS from_b
WHERE from_a > 0 AND from_b > 0
WITH collect({id: ancestor, a: from_a, b: from_b}) AS paths
MATCH (v:Term)-[:<<relations>>*1.. {gokin: true}]->(u:Term)
WHERE v.gokin_key IN $common
WITH paths, v.gokin_key AS blocker, u.gokin_key AS term, count(*) AS onward
UNWIND paths AS to_v
WITH paths, to_v, blocker, term, onward WHERE to_v.id = blocker
UNWIND paths AS to_u
WITH to_u, to_v, term, onward WHERE to_u.id = term AND to_u.a = to_v.a * onward AND to_u.b = to_v.b * onward
RETURN DISTINCT term
