// For each row: a gene's properties.
CREATE (n:GokinStaged {
  gokin_key: gokin_key, dataset: dataset, id: id, namespace: namespace, symbol: symbol, name: name,
  synonyms: synonyms, xrefs: xrefs, taxon: taxon, retired: retired
})
RETURN collect(gokin_key) AS keys, collect(elementId(n)) AS elements
