MATCH (s:GokinState) UNWIND s.history AS release RETURN release
