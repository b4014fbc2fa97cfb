// For each row: a term's properties.
MATCH (t:Term {gokin_key: gokin_key})
SET t.id = id, t.name = name, t.aspect = aspect, t.definition = definition, t.synonyms = synonyms,
    t.alt_ids = alt_ids, t.obsolete = obsolete, t.replaced_by = replaced_by, t.subsets = subsets,
    t.retired = retired
