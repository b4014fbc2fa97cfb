COPY Gene(gokin_key, dataset, id, namespace, symbol, name, synonyms, xrefs, taxon, retired) FROM $rows
