MATCH (n:<<label>>) WHERE n.retired IS NOT NULL
RETURN n.gokin_key AS gokin_key
