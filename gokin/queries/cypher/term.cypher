MATCH (t:Term {gokin_key: $id}) WHERE NOT t.retired
RETURN t.id AS term, t.name AS name, t.aspect AS aspect, t.definition AS definition, t.synonyms AS synonyms,
       t.alt_ids AS alt_ids, t.obsolete AS obsolete, t.replaced_by AS replaced_by, t.subsets AS subsets
