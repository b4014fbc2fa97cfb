// Terms with all the words in their name or in one synonym. Whole names rank first, and short ones.
MATCH (t:Term) WHERE t.gokin_key IS NOT NULL AND NOT t.retired
UNWIND [t.name] + t.synonyms AS wording
WITH DISTINCT t.gokin_key AS found, toLower(wording) AS text, wording = t.name AS is_name
WHERE text CONTAINS $longest
UNWIND $words AS word
WITH found, text, is_name, count(CASE WHEN text CONTAINS word THEN NULL ELSE 1 END) AS absent
WHERE absent = 0
WITH found, min(
  CASE WHEN text = $phrase THEN 0 WHEN text CONTAINS $phrase THEN 2 ELSE 4 END + CASE WHEN is_name THEN 0 ELSE 1 END
) AS place
MATCH (t:Term {gokin_key: found})
RETURN t.id AS term, t.name AS name, t.aspect AS aspect, t.definition AS definition, t.synonyms AS synonyms,
       t.alt_ids AS alt_ids, t.obsolete AS obsolete, t.replaced_by AS replaced_by, t.subsets AS subsets,
       place
ORDER BY obsolete, place, size(name), term
