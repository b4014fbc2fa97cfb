MATCH (t:Term) WHERE t.gokin_key IS NOT NULL
RETURN count(CASE WHEN NOT t.retired AND NOT t.obsolete THEN 1 END) AS terms,
       count(CASE WHEN NOT t.retired AND t.obsolete THEN 1 END) AS obsolete,
       count(CASE WHEN t.retired THEN 1 END) AS retired
