MATCH (s:GokinState)
RETURN s.release AS release, s.writer AS writer, s.switching AS switching, s.staging AS staging,
       s.commit AS commit, s.pins AS pins
