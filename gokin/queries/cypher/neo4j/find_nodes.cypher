UNWIND $keys AS key
MATCH (n:<<label>> {gokin_key: key})
RETURN collect(key) AS keys, collect(elementId(n)) AS elements,
       collect(CASE WHEN NOT n.retired THEN key END) AS in_use
