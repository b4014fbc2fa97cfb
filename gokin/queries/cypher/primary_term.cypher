MATCH (t:Term) WHERE t.gokin_key IS NOT NULL AND NOT t.retired AND $id IN t.alt_ids
RETURN t.gokin_key AS id
