// Transactions of gokin's writers, which name themselves in their metadata.
SHOW TRANSACTIONS YIELD metaData
WHERE metaData.gokin_writer IS NOT NULL
RETURN metaData.gokin_writer AS writer, metaData.gokin_role AS role
