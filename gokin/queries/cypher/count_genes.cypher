MATCH (g:Gene) WHERE g.gokin_key IS NOT NULL AND g.dataset = $dataset
RETURN count(CASE WHEN NOT g.retired THEN 1 END) AS genes, count(CASE WHEN g.retired THEN 1 END) AS retired
