MERGE (:GokinLock {gokin_key: 'lock'})
MERGE (:GokinState {gokin_key: 'state'})
