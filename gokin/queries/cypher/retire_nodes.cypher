// For each row: gokin_key.
MATCH (n:<<label>> {gokin_key: gokin_key}) SET n.retired = true
