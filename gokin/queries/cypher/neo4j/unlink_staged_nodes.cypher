MATCH (:GokinStaged)-[r {gokin: true}]->()
CALL (r) { DELETE r } IN TRANSACTIONS OF 20000 ROWS
