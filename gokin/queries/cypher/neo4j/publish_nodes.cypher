// For each row: a staged node's element id.
MATCH (n) WHERE elementId(n) = element
REMOVE n:GokinStaged SET n:<<label>>
