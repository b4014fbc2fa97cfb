MATCH (t:Term)
WHERE t.gokin_key IS NOT NULL AND NOT t.retired AND (t.gokin_key = $id OR $id IN t.alt_ids)
RETURN t.id AS term, t.name AS name, t.aspect AS aspect, t.definition AS definition, t.synonyms AS synonyms,
       t.alt_ids AS alt_ids, t.obsolete AS obsolete, t.replaced_by AS replaced_by, t.subsets AS subsets
ORDER BY obsolete, term
