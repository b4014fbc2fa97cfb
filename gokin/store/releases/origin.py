from gokin.store.origin import Origin as Origin  # TEMPORARY
