// Of one dataset, or of all if it is ''. A row of lists for each gene crosses the network several times
// faster than a row for each annotation.
MATCH (g:Gene) WHERE g.gokin_key IS NOT NULL AND ($dataset = '' OR g.dataset = $dataset)
WITH g.gokin_key AS source, [(g)-[r:<<type>>]->(:Term) WHERE r.gokin = true | r] AS found
WHERE size(found) > 0
RETURN [r IN found | source] AS source, [r IN found | endNode(r).gokin_key] AS target,
       [r IN found | r.evidence] AS evidence, [r IN found | r.qualifier] AS qualifier,
       [r IN found | r.references] AS references, [r IN found | r.original_ids] AS original_ids,
       [r IN found | true] AS gokin
