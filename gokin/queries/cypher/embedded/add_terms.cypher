COPY Term(gokin_key, id, name, aspect, definition, synonyms, alt_ids, obsolete, replaced_by, subsets, retired)
FROM $rows
