// For each row: a term's properties.
CREATE (n:GokinStaged {
  gokin_key: gokin_key, id: id, name: name, aspect: aspect, definition: definition, synonyms: synonyms,
  alt_ids: alt_ids, obsolete: obsolete, replaced_by: replaced_by, subsets: subsets, retired: retired
})
RETURN collect(gokin_key) AS keys, collect(elementId(n)) AS elements
