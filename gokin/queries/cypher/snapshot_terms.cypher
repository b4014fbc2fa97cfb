MATCH (t:Term) WHERE t.gokin_key IS NOT NULL AND NOT t.retired
RETURN t.gokin_key AS id, t.name AS name, t.aspect AS aspect, t.obsolete AS obsolete,
       t.alt_ids AS alt_ids, t.replaced_by AS replaced_by, t.subsets AS subsets
