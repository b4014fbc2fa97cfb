MATCH (t:Term) WHERE t.gokin_key IS NOT NULL AND NOT t.retired
RETURN t.gokin_key AS gokin_key, t.id AS id, t.name AS name, t.aspect AS aspect, t.definition AS definition,
       t.synonyms AS synonyms, t.alt_ids AS alt_ids, t.obsolete AS obsolete, t.replaced_by AS replaced_by,
       t.subsets AS subsets, t.retired AS retired
