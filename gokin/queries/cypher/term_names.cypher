MATCH (t:Term) WHERE t.gokin_key IS NOT NULL AND NOT t.retired
WITH toLower(t.name) AS name
WHERE name CONTAINS $start OR name CONTAINS $ending
RETURN name
