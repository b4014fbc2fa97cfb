// The write lock on this node lasts as long as the transaction, and so dies with its process.
MATCH (l:GokinLock) SET l.held = true REMOVE l.held
