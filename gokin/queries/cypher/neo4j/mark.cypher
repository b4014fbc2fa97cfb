MATCH (s:GokinState) SET s += $marks
