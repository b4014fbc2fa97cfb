// The first SET takes the node's lock, so the test of the writer cannot be out of date.
MATCH (s:GokinState) SET s.gokin_key = s.gokin_key
WITH s WHERE s.writer = $writer
SET s += $marks
RETURN s.writer AS writer
