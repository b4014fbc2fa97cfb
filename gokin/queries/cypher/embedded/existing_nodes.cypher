MATCH (n:<<label>>) RETURN n.gokin_key AS gokin_key, NOT n.retired AS in_use
